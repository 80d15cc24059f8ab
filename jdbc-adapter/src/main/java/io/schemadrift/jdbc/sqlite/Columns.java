package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.catalog.TypePool;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Observed;
import io.schemadrift.model.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads columns and primary keys. */
final class Columns {
  /** The largest result by far, so it is read by position. */
  private static final String OF_TABLES =
      """
      SELECT m.rowid, c.cid, c.name, c.type, c.hidden, c."notnull", c.dflt_value, c.pk
      FROM main.sqlite_master m CROSS JOIN pragma_table_xinfo(m.name, 'main') c
      WHERE m.type = 'table' AND m.rootpage > 0 AND {scope}
      """;

  /** {@code pragma_table_info} leaves out the columns that a virtual table's module adds. */
  private static final String OF_VIEWS_AND_VIRTUAL_TABLES =
      """
      SELECT m.rowid, c.cid, c.name, c.type
      FROM main.sqlite_master m CROSS JOIN pragma_table_info(m.name, 'main') c
      WHERE m.type IN ('table', 'view') AND coalesce(m.rootpage, 0) = 0 AND {scope}
      """;

  private static final String OF_ONE =
      "SELECT NULL, cid, name, type FROM pragma_table_info(?, 'main')";

  private static final Pattern VALUE_WORD =
      Pattern.compile("(?i)\\d.*|null|true|false|current_(date|time|timestamp)");
  private static final int HIDDEN_STORED = 3;

  private final TypePool<Types.Declared> types = new TypePool<>(Types::read);
  private final Map<Relation, SortedMap<Integer, String>> primaryKeys = new HashMap<>();
  private final Map<String, Observed<String>> defaults = new HashMap<>();
  private final CatalogDraft catalog;

  private Columns(CatalogDraft catalog) {
    this.catalog = catalog;
  }

  /** Comes after the indexes, which tell whether a key is the rowid. */
  static void read(MainSchema schema, CatalogDraft catalog) throws SQLException {
    Columns columns = new Columns(catalog);
    schema.forEachRow(OF_TABLES, columns::addStored);
    columns.primaryKeys.forEach(
        (table, key) ->
            table
                .draft()
                .builder()
                .constraint(
                    Constraint.builder(Constraint.Kind.PRIMARY_KEY)
                        .columns(List.copyOf(key.values()))
                        .fact(Fact.KEY_CLAUSES, table.clauses().ofPrimaryKey())
                        .build()));
    try {
      schema.forEachRow(OF_VIEWS_AND_VIRTUAL_TABLES, columns::addDerived);
    } catch (SQLException e) {
      if (!ResultCodes.isUnresolved(e)) {
        throw e;
      }
      columns.readTheRestSingly(schema);
    }
  }

  /** One broken view, or one virtual table without its module, fails the query for all. */
  private void readTheRestSingly(MainSchema schema) throws SQLException {
    for (Relation relation : schema.relations()) {
      if (!relation.draft().hasColumns()) {
        try {
          List<String> name = List.of(relation.draft().name().table());
          schema.session().query(OF_ONE, name, row -> addDerived(relation, row));
        } catch (SQLException e) {
          if (!ResultCodes.isUnresolved(e)) {
            throw e;
          }
          relation.draft().unknownColumns();
          if (relation.draft().kind().isView()) {
            relation.draft().builder().fact(Fact.VIEW_ERROR, ResultCodes.message(e));
          }
        }
      }
    }
  }

  private void addDerived(Relation relation, ResultSet row) throws SQLException {
    DataType type = types.get(new Types.Declared(row.getString(4), null));
    Column.Builder column = Column.builder(catalog.shared(row.getString(3)), type);
    relation.draft().column(row.getInt(2), column.noDefault().notGenerated().build());
  }

  private void addStored(Relation table, ResultSet row) throws SQLException {
    String name = catalog.shared(row.getString(3));
    int placeInKey = row.getInt(8);
    if (placeInKey > 0) {
      primaryKeys.computeIfAbsent(table, first -> new TreeMap<>()).put(placeInKey, name);
    }
    Column.Builder column =
        Column.builder(name, types.get(new Types.Declared(row.getString(4), table.collation(name))))
            .nullable(!row.getBoolean(6))
            .noDefault();
    String typed = row.getString(7);
    column.fact(
        Fact.DEFAULT_ON_NULL, TableDraft.flag(typed != null && table.clauses().replacesNull(name)));
    String expression = table.generation(name);
    if (placeInKey > 0 && table.isKeyedByRowid()) {
      // The pragma calls it nullable, and lists a default that SQLite never uses.
      String counter = table.hasAutoincrement() ? "autoincrement" : "rowid";
      column
          .nullable(false)
          .generation(Generation.of(Generation.Kind.IDENTITY_BY_DEFAULT, counter));
    } else if (expression != null) {
      boolean stored = row.getInt(5) == HIDDEN_STORED;
      column.generation(
          Generation.of(stored ? Generation.Kind.STORED : Generation.Kind.VIRTUAL, expression));
    } else {
      column
          .notGenerated()
          .defaultValue(
              typed == null
                  ? Observed.none()
                  : defaults.computeIfAbsent(typed, Columns::defaultValue));
    }
    table.draft().column(row.getInt(2), column.build());
  }

  /** A default can name no column, so SQLite takes a lone name for a string. */
  private static Observed<String> defaultValue(String typed) {
    List<DdlTerm> terms = DdlTerm.parse(typed, SqlDialect.SQLITE);
    if (terms.size() == 1
        && terms.get(0).isName()
        && !VALUE_WORD.matcher(DdlTerm.text(terms)).matches()) {
      terms = List.of(terms.get(0).asString());
    }
    return Observed.of(DdlTerm.text(terms));
  }
}
