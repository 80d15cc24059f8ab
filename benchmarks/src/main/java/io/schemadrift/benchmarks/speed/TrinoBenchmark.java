package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Timed;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.UUID;

/**
 * Times a snapshot of Trino against one bare query of the same columns, and fails if that of {@code
 * tpcds} takes more than five times as long. Its argument is the number of rounds. See
 * docs/reference/trino.md.
 */
public final class TrinoBenchmark {
  private static final int MOST_TIMES_THE_QUERY = 5;
  private static final int USUAL_ROUNDS = 30;
  private static final int ICEBERG_TABLES = 200;
  private static final String BARE_QUERY =
      "SELECT table_schema, table_name, column_name, data_type FROM information_schema.columns";

  private final Connection connection;
  private final int rounds;

  private TrinoBenchmark(Connection connection, int rounds) {
    this.connection = connection;
    this.rounds = rounds;
  }

  public static void main(String[] arguments) throws SQLException {
    String url = System.getenv("SCHEMADRIFT_TRINO_URL");
    if (url == null) {
      throw new IllegalStateException(
          "Run this under SCHEMADRIFT_SERVERS=trino scripts/with-servers");
    }
    int rounds = arguments.length == 0 ? USUAL_ROUNDS : Integer.parseInt(arguments[0]);
    try (Connection connection = DriverManager.getConnection(url)) {
      TrinoBenchmark benchmark = new TrinoBenchmark(connection, rounds);
      Figures.heading(
          "Trino, median times",
          "Catalog",
          "Columns",
          "Bare query",
          "Snapshot",
          "To the query",
          "One table");
      double ratio = benchmark.race("tpcds", BARE_QUERY, Scope.all(), "sf1.item");
      benchmark.raceOnIceberg();
      if (ratio > MOST_TIMES_THE_QUERY) {
        throw new IllegalStateException(
            "A snapshot of tpcds takes more than " + MOST_TIMES_THE_QUERY + " times the query");
      }
    }
  }

  /** Unlike tpcds, this catalog takes DDL, so it is listed twice. */
  private void raceOnIceberg() throws SQLException {
    String schema = "benchmark_" + UUID.randomUUID().toString().replace("-", "");
    try (Statement ddl = connection.createStatement()) {
      ddl.execute("CREATE SCHEMA lake." + schema);
      try {
        for (int i = 0; i < ICEBERG_TABLES; i++) {
          ddl.execute("CREATE TABLE lake." + schema + ".t" + i + " (LIKE tpcds.tiny.store_sales)");
        }
        race(
            "lake",
            BARE_QUERY + " WHERE table_schema = '" + schema + "'",
            Scope.include(schema + ".*"),
            schema + ".t0");
      } finally {
        ddl.execute("DROP SCHEMA lake." + schema + " CASCADE");
      }
    }
  }

  /** Prints a row, and returns the snapshot's time over the query's. */
  private double race(String catalog, String bareQuery, Scope scope, String table)
      throws SQLException {
    connection.setCatalog(catalog);
    JdbcSource source = JdbcSource.of(connection);
    long[] bare = new long[rounds];
    long[] whole = new long[rounds];
    long[] one = new long[rounds];
    int columns = 0;
    // They take turns, so that a server that is still warming up favours none.
    for (int i = 0; i < rounds; i++) {
      Timed<Integer> query = Timed.of(() -> countColumns(bareQuery));
      Timed<Snapshot> snapshot = Timed.of(() -> source.snapshot(scope));
      columns = snapshot.value().tables().stream().mapToInt(each -> each.columns().size()).sum();
      if (columns != query.value()) {
        throw new IllegalStateException(
            "The snapshot has " + columns + " of " + query.value() + " columns");
      }
      bare[i] = query.nanos();
      whole[i] = snapshot.nanos();
      one[i] = Timed.of(() -> source.snapshot(Scope.include(table)).table(table)).nanos();
    }
    Figures.row(
        catalog,
        Figures.count(columns),
        Figures.millis(median(bare)),
        Figures.millis(median(whole)),
        Figures.times(median(whole), median(bare)),
        Figures.millis(median(one)));
    return median(whole) / (double) median(bare);
  }

  private int countColumns(String bareQuery) {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(bareQuery)) {
      int count = 0;
      while (rows.next()) {
        count += rows.getString("table_schema").equals("information_schema") ? 0 : 1;
      }
      return count;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static long median(long[] times) {
    return Arrays.stream(times).sorted().toArray()[times.length / 2];
  }
}
