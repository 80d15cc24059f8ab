package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.ScopeCondition;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.catalog.TableRowHandler;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.Ascii;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The tables and views in scope, and the queries about them. */
final class MainSchema {
  static final String NAME = "main";

  private static final String RELATIONS =
      """
      SELECT m.rowid, m.name AS name, m.type AS type, m.rootpage AS rootpage, m.sql AS sql,
             m.name COLLATE NOCASE IN (SELECT tbl_name FROM main.sqlite_master
                                       WHERE type = 'trigger') AS triggered
      FROM main.sqlite_master m
      WHERE m.type IN ('table', 'view') AND m.name NOT LIKE 'sqlite!_%' ESCAPE '!' AND {scope}
      """;

  private final CatalogSession session;
  private final Map<Long, Relation> relations = new LinkedHashMap<>();

  private MainSchema(CatalogSession session) {
    this.session = session;
  }

  static MainSchema read(CatalogSession session, CatalogDraft catalog) throws SQLException {
    MainSchema schema = new MainSchema(session);
    Set<String> shadows = ShadowTables.read(session);
    schema.query(
        RELATIONS,
        row -> {
          String name = row.getString("name");
          if (!shadows.contains(Ascii.fold(name))) {
            TableDraft draft = catalog.addTable(NAME, name, kind(row));
            if (draft != null) {
              addFacts(draft, row.getBoolean("triggered"));
              schema.relations.put(row.getLong(1), new Relation(draft, row.getString("sql")));
            }
          }
        });
    return schema;
  }

  /** A view's triggers are all INSTEAD OF, and are the only way to write to it. */
  private static void addFacts(TableDraft table, boolean triggered) {
    table
        .builder()
        .fact(Fact.NAME_IGNORES_CASE, Fact.ASCII)
        .fact(Fact.COLUMNS_IGNORE_CASE, Fact.ASCII);
    if (table.kind().isView()) {
      table
          .builder()
          .fact(Fact.TAKES_WRITES, triggered ? Fact.BY_TRIGGER : null)
          .knows(Fact.VIEW_ERROR);
    } else {
      table.builder().knows(Fact.KEY_CLAUSES, Fact.DEFAULT_ON_NULL);
    }
  }

  /** A virtual table has no page of its own. */
  private static Table.Kind kind(ResultSet row) throws SQLException {
    if (row.getString("type").equals("view")) {
      return Table.Kind.VIEW;
    }
    return row.getLong("rootpage") > 0 ? Table.Kind.TABLE : Table.Kind.FOREIGN_TABLE;
  }

  Collection<Relation> relations() {
    return relations.values();
  }

  /**
   * Runs a query on {@code sqlite_master m} whose first column is {@code m.rowid}. That costs far
   * less to fetch than a name, and holds as long as the schema's version does.
   */
  void forEachRow(String sql, TableRowHandler<Relation> handler) throws SQLException {
    query(sql, handler.findingTableBy(row -> relations.get(row.getLong(1))));
  }

  CatalogSession session() {
    return session;
  }

  private void query(String sql, CatalogSession.RowHandler handler) throws SQLException {
    ScopeCondition inScope = ScopeCondition.of(session.scope(), "'main'", "m.name");
    session.query(sql.replace("{scope}", inScope.sql()), inScope.parameters(), handler);
  }
}
