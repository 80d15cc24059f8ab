package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.CatalogSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the server says of itself. Either driver connects to either engine, so it is not asked. */
record Server(
    String version,
    String database,
    boolean namesIgnoreCase,
    long lockWaitSeconds,
    long tableCache) {
  private static final Pattern NUMBERS = Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+)");
  private static final Set<String> SYSTEM_DATABASES =
      Set.of("information_schema", "mysql", "performance_schema", "sys");

  static Server read(CatalogSession session) throws SQLException {
    List<Server> servers = new ArrayList<>();
    session.query(
        "SELECT VERSION(), DATABASE(), @@lower_case_table_names, @@lock_wait_timeout,"
            + " @@table_open_cache LIMIT 1",
        row -> {
          String database = row.getString(2);
          if (database == null) {
            throw new SQLException(
                "The connection has no current database. Name one in the URL, as in //host/shop");
          }
          servers.add(
              new Server(
                  row.getString(1), database, row.getInt(3) != 0, row.getLong(4), row.getLong(5)));
        });
    return servers.get(0);
  }

  boolean mariaDb() {
    return version.contains("MariaDB");
  }

  /** Earlier versions, and TiDB, lack some of the catalog's columns. */
  boolean isSupported() {
    Matcher numbers = NUMBERS.matcher(version.replaceFirst("^5\\.5\\.5-", ""));
    if (!numbers.lookingAt() || version.contains("TiDB")) {
      return false;
    }
    int[] found = IntStream.of(1, 2, 3).map(i -> Integer.parseInt(numbers.group(i))).toArray();
    return Arrays.compare(found, mariaDb() ? new int[] {10, 6, 0} : new int[] {8, 0, 16}) >= 0;
  }

  boolean inSystemDatabase() {
    return SYSTEM_DATABASES.contains(database);
  }

  boolean isCurrent(String otherDatabase) {
    return namesIgnoreCase
        ? database.equalsIgnoreCase(otherDatabase)
        : database.equals(otherDatabase);
  }

  /**
   * MariaDB prints expressions and times by the session's settings, unless a statement has its own.
   * It would also look up the statistics of each table whose indexes it lists, which no query
   * reads.
   */
  String withNeutralSettings(String statement) {
    return mariaDb()
        ? "SET STATEMENT sql_mode = '', time_zone = '+00:00', sql_quote_show_create = 1,"
            + " use_stat_tables = NEVER FOR "
            + statement
        : statement;
  }
}
