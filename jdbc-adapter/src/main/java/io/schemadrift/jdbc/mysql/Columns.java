package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.Quotes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the columns of tables and views. */
final class Columns {
  private static final String COLUMNS =
      """
      SELECT TABLE_NAME, COLUMN_NAME, ORDINAL_POSITION, COLUMN_TYPE, COLLATION_NAME, IS_NULLABLE,
             COLUMN_DEFAULT, EXTRA, GENERATION_EXPRESSION, COLUMN_COMMENT, %s AS SRID%s
      FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ?""";

  private static final Pattern ON_UPDATE = Pattern.compile("on update (\\w+(?:\\(\\d*\\))?)");
  private static final Pattern TIMESTAMP_DEFAULT = Pattern.compile(" timestamp.* DEFAULT '(_+)'");

  private final InformationSchema catalog;
  private final Server server;
  private final Checks checks;
  private final Types types = new Types();
  private final List<Pending> inLocalTime = new ArrayList<>();

  private Columns(InformationSchema catalog, Checks checks) {
    this.catalog = catalog;
    this.checks = checks;
    server = catalog.server();
  }

  static void read(
      InformationSchema catalog, Grants grants, Checks checks, CreateStatements statements)
      throws SQLException {
    Columns columns = new Columns(catalog, checks);
    if (grants.coverDatabase()) {
      catalog.forAllTables(columns.query(""), columns::add);
    } else {
      columns.readWithPrivileges();
    }
    for (Pending pending : columns.inLocalTime) {
      pending.column().defaultValue(columns.defaultInUtc(pending, statements));
      pending.table().column(pending.position(), pending.column().build());
    }
  }

  /** MariaDB does not hold values to a column's reference system. */
  private String query(String moreColumns) {
    return COLUMNS.formatted(server.mariaDb() ? "NULL" : "COALESCE(SRS_ID, 'any')", moreColumns);
  }

  private void readWithPrivileges() throws SQLException {
    Set<TableDraft> selectable = new HashSet<>();
    catalog.forAllTables(
        query(", PRIVILEGES"),
        (table, row) -> {
          add(table, row);
          if (row.getString("PRIVILEGES").contains("select")) {
            selectable.add(table);
          }
        });
    for (TableDraft table : catalog.tables()) {
      boolean brokenView = table.kind().isView() && !table.hasColumns();
      table.builder().trait(Table.Trait.NOT_SELECTABLE, !brokenView && !selectable.contains(table));
    }
  }

  private void add(TableDraft table, ResultSet row) throws SQLException {
    String name = catalog.draft().shared(row.getString(2));
    int position = row.getInt(3);
    DataType type = type(table, name, row.getString(4), row.getString(5), row.getString(11));
    Column.Builder column = Column.builder(name, type).nullable(row.getString(6).equals("YES"));
    if (table.kind().isView()) {
      // What the catalog shows here belongs to the table underneath.
      table.column(position, column.noDefault().notGenerated().noComment().build());
      return;
    }
    String stored = row.getString(7);
    String extra = Objects.requireNonNullElse(row.getString(8), "");
    column
        .defaultValue(defaultValue(stored, type, extra))
        .generation(extra.isEmpty() ? Observed.none() : generation(extra, row.getString(9)))
        .comment(TableDraft.comment(row.getString(10)));
    if (stored == null
        && type.kind() == DataType.Kind.ENUM
        && !type.labels().isEmpty()
        && row.getString(6).equals("NO")
        && extra.isEmpty()) {
      column.fact(Fact.IMPLICIT_DEFAULT, Quotes.string(type.labels().get(0)));
    }
    if (!server.mariaDb() && type.hasTimeZone() && stored != null && stored.matches("[12].*")) {
      inLocalTime.add(new Pending(table, position, column));
    } else {
      table.column(position, column.build());
    }
  }

  private DataType type(
      TableDraft table,
      String name,
      String spelling,
      @Nullable String collation,
      @Nullable String srid) {
    if (table.kind().isView()) {
      // A view's collations depend on the session that created it.
      return types.get(spelling, null, null);
    }
    boolean json =
        spelling.equals("longtext")
            && "utf8mb4_bin".equals(collation)
            && checks.takeJsonCheck(table, name);
    return json ? types.get("json", null, null) : types.get(spelling, collation, srid);
  }

  private Observed<String> defaultValue(@Nullable String stored, DataType type, String extra) {
    if (stored == null || (server.mariaDb() && stored.equals("NULL"))) {
      return Observed.none();
    }
    String sql;
    if (server.mariaDb() || extra.contains("DEFAULT_GENERATED")) {
      sql = SqlText.expression(stored, server);
    } else {
      sql = isSqlAlready(stored, type) ? stored : Quotes.string(stored);
    }
    return Observed.of(catalog.draft().shared(sql));
  }

  /** MySQL shows a constant default as a bare value. */
  private static boolean isSqlAlready(String stored, DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, INTEGER, DECIMAL, FLOAT, BIT -> true;
      case BINARY -> stored.startsWith("0x");
      case TIMESTAMP -> stored.startsWith("CURRENT_TIMESTAMP");
      default -> type.canonicalName().equals("year");
    };
  }

  private Observed<Generation> generation(String extra, @Nullable String expression) {
    if (extra.contains("auto_increment")) {
      return Observed.of(Generation.of(Generation.Kind.IDENTITY_BY_DEFAULT));
    }
    if (expression != null && !expression.isEmpty()) {
      Generation.Kind kind =
          extra.contains("VIRTUAL") ? Generation.Kind.VIRTUAL : Generation.Kind.STORED;
      return Observed.of(Generation.of(kind, SqlText.expression(expression, server)));
    }
    Matcher onUpdate = ON_UPDATE.matcher(extra);
    return onUpdate.find()
        ? Observed.of(Generation.of(Generation.Kind.ON_UPDATE, onUpdate.group(1)))
        : Observed.none();
  }

  /**
   * MySQL's catalog keeps a constant {@code TIMESTAMP} default in the time zone of the session that
   * last altered the table. {@code SHOW CREATE TABLE} gives it in ours.
   */
  private Observed<String> defaultInUtc(Pending pending, CreateStatements statements)
      throws SQLException {
    List<CreateStatements.Line> lines = statements.linesOf(pending.table());
    if (lines.size() < pending.position()) {
      return Observed.unknown();
    }
    List<String> local = lines.get(pending.position() - 1).find(TIMESTAMP_DEFAULT);
    if (local.isEmpty()) {
      return Observed.unknown();
    }
    List<String> utc = new ArrayList<>();
    catalog
        .session()
        .query(
            "SELECT DATE_FORMAT(CONVERT_TZ(?, @@time_zone, '+00:00'), '%Y-%m-%d %T') LIMIT 1",
            local, row -> utc.add(row.getString(1)));
    String fraction = local.get(0).replaceFirst("^[^.]*", "");
    return Observed.of(Quotes.string(utc.get(0) + fraction));
  }

  private record Pending(TableDraft table, int position, Column.Builder column) {}
}
