package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads schemas, tables and views. */
final class Tables {
  private static final String SCHEMAS = "SELECT SCHEMA_NAME FROM INFORMATION_SCHEMA.SCHEMATA";

  /** A materialized view's query is only in its DDL, which only an administrator may see. */
  private static final String TABLES =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, TABLE_CLASS, REMARKS,
             CASE WHEN TABLE_CLASS = 'org.h2.table.MaterializedView' THEN {ddl} END AS DDL
      FROM INFORMATION_SCHEMA.TABLES
      """;

  private static final String VIEWS =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, VIEW_DEFINITION, STATUS,
             'YES' IN (IS_TRIGGER_INSERTABLE_INTO, IS_TRIGGER_UPDATABLE, IS_TRIGGER_DELETABLE) AS WRITES
      FROM INFORMATION_SCHEMA.VIEWS
      """;

  /** Not narrowed, since a scope may contain a view's storage without the view. */
  private static final String MATERIALIZED_VIEWS =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.TABLES
      WHERE TABLE_CLASS = 'org.h2.table.MaterializedView'
      """;

  /** A materialized view M keeps its rows in a table M$1. */
  private static final String STORAGE_SUFFIX = "$1";

  private Tables() {}

  static void read(CatalogSession session, CatalogDraft catalog, Settings settings)
      throws SQLException {
    session.query(SCHEMAS, row -> catalog.addSchema(row.getString(1), isSystem(row.getString(1))));
    Map<TableName, Listed> listed = new LinkedHashMap<>();
    String ddl = settings.admin() ? "DB_OBJECT_SQL('TABLE', TABLE_SCHEMA, TABLE_NAME)" : "NULL";
    ScopedQuery.run(
        session,
        TABLES.replace("{ddl}", ddl),
        row -> {
          if (!row.getString("TABLE_TYPE").endsWith("TEMPORARY")) {
            listed.put(
                TableName.of(row.getString(1), row.getString(2)),
                new Listed(kind(row), row.getString("REMARKS"), row.getString("DDL")));
          }
        });
    if (listed.keySet().stream().anyMatch(name -> name.table().endsWith(STORAGE_SUFFIX))) {
      session.query(
          MATERIALIZED_VIEWS,
          row -> listed.remove(TableName.of(row.getString(1), row.getString(2) + STORAGE_SUFFIX)));
    }
    listed.forEach((name, table) -> add(catalog, name, table));
    if (settings.namesIgnoreCase()) {
      catalog
          .tables()
          .forEach(
              table ->
                  table
                      .builder()
                      .fact(Fact.NAME_IGNORES_CASE, Fact.YES)
                      .fact(Fact.COLUMNS_IGNORE_CASE, Fact.YES));
    }
    if (catalog.tables().stream().anyMatch(table -> table.kind().isView())) {
      ScopedQuery.forTables(session, catalog, VIEWS, Tables::addDefinition);
    }
  }

  static boolean isSystem(String schema) {
    return schema.equalsIgnoreCase("INFORMATION_SCHEMA") || schema.equalsIgnoreCase("PG_CATALOG");
  }

  private static Table.Kind kind(ResultSet row) throws SQLException {
    return switch (row.getString("TABLE_CLASS")) {
      case "org.h2.table.MaterializedView" -> Table.Kind.MATERIALIZED_VIEW;
      case "org.h2.table.TableLink" -> Table.Kind.FOREIGN_TABLE;
      default -> row.getString("TABLE_TYPE").equals("VIEW") ? Table.Kind.VIEW : Table.Kind.TABLE;
    };
  }

  private static void add(CatalogDraft catalog, TableName name, Listed listed) {
    TableDraft table = catalog.addTable(name.schema(), name.table(), listed.kind());
    if (table != null) {
      table.builder().comment(TableDraft.comment(listed.comment()));
      table.builder().trait(Table.Trait.FIXED_COLUMN_ORDER, listed.kind() == Table.Kind.TABLE);
      String ddl = listed.ddl();
      if (ddl != null && ddl.contains(" AS\n")) {
        table.builder().viewDefinition(Observed.of(ddl.split(" AS\n", 2)[1].strip()));
      }
    }
  }

  private static void addDefinition(TableDraft view, ResultSet row) throws SQLException {
    view.builder().fact(Fact.TAKES_WRITES, row.getBoolean("WRITES") ? Fact.BY_TRIGGER : null);
    String definition = row.getString("VIEW_DEFINITION");
    if (!row.getString("STATUS").equals("VALID")) {
      // Its text is as it was typed, where a working view's is rewritten, so that stays unknown.
      view.unknownColumns();
    } else if (definition != null) {
      view.builder().viewDefinition(Observed.of(definition));
    }
  }

  private record Listed(Table.Kind kind, @Nullable String comment, @Nullable String ddl) {}
}
