package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads tables and views, with their queries and partition keys. */
final class Tables {
  private static final String TABLES =
      """
      SELECT TABLE_NAME, TABLE_TYPE, TABLE_COMMENT, CREATE_OPTIONS
      FROM information_schema.TABLES WHERE TABLE_SCHEMA = ?""";

  private static final String VIEWS =
      """
      SELECT TABLE_NAME, VIEW_DEFINITION, CHECK_OPTION, SECURITY_TYPE, IS_UPDATABLE
      FROM information_schema.VIEWS WHERE TABLE_SCHEMA = ?""";

  private static final String PARTITIONS =
      """
      SELECT TABLE_NAME, PARTITION_METHOD, PARTITION_EXPRESSION,
             SUBPARTITION_METHOD, SUBPARTITION_EXPRESSION
      FROM information_schema.PARTITIONS
      WHERE PARTITION_ORDINAL_POSITION = 1 AND TABLE_SCHEMA = ?""";

  private static final String DATABASE =
      "SELECT SCHEMA_NAME FROM information_schema.SCHEMATA WHERE SCHEMA_NAME = ?";

  private final InformationSchema catalog;
  private final Sequences sequences;
  private final List<TableDraft> views = new ArrayList<>();
  private final List<TableDraft> partitioned = new ArrayList<>();

  private Tables(InformationSchema catalog, Sequences sequences) {
    this.sequences = sequences;
    this.catalog = catalog;
  }

  static void read(InformationSchema catalog, Sequences sequences) throws SQLException {
    Tables tables = new Tables(catalog, sequences);
    catalog.inScope(TABLES, tables::add);

    catalog.forTables(VIEWS, tables.views, tables::addQuery);
    catalog.forTables(PARTITIONS, tables.partitioned, tables::addPartitionKey);
  }

  private void add(ResultSet row) throws SQLException {
    String type = row.getString(2);
    if (type.equals("SEQUENCE")) {
      sequences.listed(row.getString(1), row.getString(3));
      return;
    } else if (type.contains("TEMPORARY")) {
      return;
    }
    Table.Kind kind = type.endsWith("VIEW") ? Table.Kind.VIEW : Table.Kind.TABLE;
    TableDraft table = catalog.addTable(row.getString(1), kind);
    if (table == null) {
      return;
    }
    table
        .builder()
        .trait(Table.Trait.HIDDEN_WITHOUT_ACCESS, true)
        .fact(Fact.COLUMNS_IGNORE_CASE, Fact.YES);
    if (catalog.server().namesIgnoreCase()) {
      table.builder().fact(Fact.NAME_IGNORES_CASE, Fact.YES);
    }
    String options = row.getString(4);
    if (kind.isView()) {
      views.add(table);
      if (!"VIEW".equals(row.getString(3))) {
        catalog.noteError(table, row.getString(3));
      }
    } else if (options == null && catalog.server().mariaDb()) {
      // The table could not be opened, and its comment holds the error.
      table.builder().comment(Observed.unknown()).partitioning(Observed.unknown());
    } else {
      table.builder().comment(TableDraft.comment(row.getString(3)));
      if (catalog.server().mariaDb()) {
        table
            .builder()
            .fact(Fact.SYSTEM_VERSIONING, TableDraft.flag(type.equals("SYSTEM VERSIONED")));
      }
      if (options != null && options.contains("partitioned")) {
        table.builder().partitioning(Observed.unknown());
        partitioned.add(table);
      }
    }
  }

  /** A session keeps a dropped database as its current one. */
  static void requireDatabase(InformationSchema catalog) throws SQLException {
    String database = catalog.server().database();
    List<String> found = new ArrayList<>();
    catalog
        .session()
        .query(
            DATABASE + InformationSchema.NO_LIMIT,
            List.of(database),
            row -> found.add(row.getString(1)));
    if (found.stream().noneMatch(catalog.server()::isCurrent)) {
      throw new SQLException(
          "The database " + database + " is gone, or the account has no privilege left on it");
    }
  }

  /** The query is empty for an account without {@code SHOW VIEW}. */
  private void addQuery(TableDraft view, ResultSet row) throws SQLException {
    String checks = row.getString(3).toLowerCase(Locale.ROOT);
    view.builder()
        .fact(Fact.CHECK_OPTION, checks.equals("none") ? null : checks)
        .fact(Fact.VIEW_SECURITY, row.getString(4).equals("INVOKER") ? "invoker" : null);
    // MariaDB leaves it empty for a view that it cannot open.
    String updatable = Objects.requireNonNullElse(row.getString(5), "");
    if (!updatable.isEmpty()) {
      view.builder().fact(Fact.TAKES_WRITES, TableDraft.flag(updatable.equals("YES")));
    }
    String query = row.getString(2);
    if (query != null && !query.isEmpty()) {
      view.builder().viewDefinition(Observed.of(SqlText.portable(query, catalog.server())));
    }
  }

  private void addPartitionKey(TableDraft table, ResultSet row) throws SQLException {
    String key = key(row.getString(2), row.getString(3));
    String subpartitions = row.getString(4);
    if (subpartitions != null) {
      key += " SUBPARTITION BY " + key(subpartitions, row.getString(5));
    }
    table.builder().partitioning(Observed.of(SqlText.portable(key, catalog.server())));
  }

  private static String key(String method, @Nullable String expression) {
    return expression == null || expression.isEmpty() ? method : method + " (" + expression + ")";
  }
}
