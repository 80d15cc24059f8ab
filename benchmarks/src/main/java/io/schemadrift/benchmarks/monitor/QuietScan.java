package io.schemadrift.benchmarks.monitor;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Timed;
import io.schemadrift.benchmarks.speed.Catalog;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;

/** Times a monitor's scan that finds nothing against a snapshot. See docs/performance.md. */
public final class QuietScan {
  private static final int TABLES = Integer.getInteger("tables", 3_000);
  private static final int ROUNDS = 15;

  private QuietScan() {}

  /** Takes the engines to run on: postgresql, sqlite, h2, mariadb or mysql. */
  public static void main(String[] arguments) throws SQLException, IOException {
    Figures.heading(
        "A quiet scan of " + Figures.count(TABLES) + " tables",
        "Engine",
        "Connection",
        "Snapshot",
        "Quiet scan",
        "Ratio",
        "Without a token",
        "Ratio");
    for (String engine :
        arguments.length > 0
            ? List.of(arguments)
            : List.of("postgresql", "sqlite", "h2", "mariadb")) {
      switch (engine) {
        // H2 would otherwise answer a repeated query from its last result.
        case "h2" -> measure(engine, "jdbc:h2:mem:quiet;OPTIMIZE_REUSE_RESULTS=FALSE");
        case "sqlite" -> inFile(engine);
        default -> onServer(engine);
      }
    }
  }

  private static void inFile(String engine) throws SQLException, IOException {
    Path file = Files.createTempFile("quiet", ".db");
    try {
      measure(engine, "jdbc:sqlite:" + file);
    } finally {
      Files.delete(file);
    }
  }

  private static void onServer(String engine) throws SQLException {
    String variable = "SCHEMADRIFT_" + engine.toUpperCase(Locale.ROOT) + "_URL";
    String url = Objects.requireNonNull(System.getenv(variable), variable + " is not set");
    String database = "quiet" + UUID.randomUUID().toString().substring(0, 8);
    try (Connection server = DriverManager.getConnection(url);
        Statement statement = server.createStatement()) {
      statement.execute("CREATE DATABASE " + database);
      try {
        measure(engine, url.replaceFirst("(//[^/?]*)[^?]*", "$1/" + database));
      } finally {
        statement.execute("DROP DATABASE " + database);
      }
    }
  }

  private static void measure(String engine, String url) throws SQLException {
    try (Connection owner = DriverManager.getConnection(url);
        Statement statement = owner.createStatement()) {
      owner.setAutoCommit(false);
      for (int table = 0; table < TABLES; table++) {
        for (String sql : Catalog.ddl(table)) {
          statement.execute(sql);
        }
        if (table % 50 == 0) {
          owner.commit();
        }
      }
      owner.setAutoCommit(true);
      if (engine.equals("postgresql")) {
        statement.execute("VACUUM ANALYZE");
      }
      try (Connection kept = DriverManager.getConnection(url)) {
        race(engine, "kept", JdbcSource.of(kept), statement);
      }
      if (engine.equals("postgresql") || engine.equals("sqlite")) {
        race(engine, "new", JdbcSource.of(url), statement);
      }
    }
  }

  private static void race(String engine, String connection, JdbcSource source, Statement owner)
      throws SQLException {
    try (Monitor usual = Monitor.builder("usual", source).build();
        Monitor reading = Monitor.builder("reading", source).fullReadEvery(Duration.ZERO).build()) {
      usual.refresh();
      reading.refresh();
      long snapshot = Long.MAX_VALUE;
      long quiet = Long.MAX_VALUE;
      long tokenless = Long.MAX_VALUE;
      for (int round = 0; round < ROUNDS; round++) {
        // A catalog that stands still in a database that does not.
        owner.execute(
            "INSERT INTO t_00000 (id, code, title, created_on) VALUES (%d, '%s', '', '2030-01-01')"
                .formatted(System.nanoTime(), UUID.randomUUID()));
        snapshot = Math.min(snapshot, Timed.of(source::snapshot).nanos());
        quiet = Math.min(quiet, scan(usual, 0));
        tokenless = Math.min(tokenless, scan(reading, 0));
      }
      owner.execute("ALTER TABLE t_00001 ADD added_" + connection + " integer");
      scan(usual, 1);
      scan(reading, 1);
      Figures.row(
          engine,
          connection,
          Figures.millis(snapshot),
          Figures.millis(quiet),
          String.format(Locale.ROOT, "%.3f×", quiet / (double) snapshot),
          Figures.millis(tokenless),
          Figures.times(tokenless, snapshot));
    }
  }

  private static long scan(Monitor monitor, int changes) {
    Timed<RefreshResult> scan = Timed.of(monitor::refresh);
    if (scan.value().entries().size() != changes || scan.value().comparedNothing()) {
      throw new IllegalStateException(
          "Expected " + changes + " changes, but found " + scan.value());
    }
    return scan.nanos();
  }
}
