package io.schemadrift.benchmarks.monitor;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.spi.StoredState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Fills a history with a million entries by real scans, and times the feed and the summary against
 * the same calls at 10,000. Then it checks that 1,000 scans without a change store nothing.
 *
 * <p>The arguments are any of {@code h2}, {@code sqlite} and {@code postgresql}. The last needs
 * {@code scripts/with-servers}.
 */
public final class FeedScale {
  private static final int STEPS = 100;
  private static final int QUIET_SCANS = 1_000;
  private static final String FIRST_COUNT = "first count";
  private static final Duration BETWEEN_STEPS = Duration.ofHours(2);
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  private static final List<String> TABLES =
      List.of("monitors", "documents", "entries", "attachments", "cursors");

  private final String url;
  private final ChurningSource source = new ChurningSource();
  private Instant now = START;

  private FeedScale(String url) {
    this.url = url;
  }

  /**
   * Runs it on each engine that is named, and fails if storage grows, or if any call but the first
   * count takes a second.
   */
  public static void main(String[] engines) throws IOException, SQLException {
    Path folder = Files.createTempDirectory("feed-scale");
    try {
      for (String engine : engines.length > 0 ? List.of(engines) : List.of("h2", "sqlite")) {
        System.out.println(engine);
        new FeedScale(urlOf(engine, folder)).run();
      }
    } finally {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
  }

  private static String urlOf(String engine, Path folder) {
    return switch (engine) {
      case "h2", "sqlite" -> "jdbc:" + engine + ":" + folder.resolve(engine);
      case "postgresql" ->
          Objects.requireNonNull(
              System.getenv("SCHEMADRIFT_POSTGRESQL_URL"), "Run it under scripts/with-servers");
      default -> throw new IllegalArgumentException("Name h2, sqlite or postgresql, not " + engine);
    };
  }

  private void run() throws SQLException {
    try (JdbcHistory history = JdbcHistory.of(url)) {
      if (history.version("scale") != StoredState.NO_VERSION) {
        throw new IllegalStateException("The database holds the history of an earlier run");
      }
      scan(history);
      step(history);
      Map<String, Double> small = timings(history);
      for (int step = 1; step < STEPS; step++) {
        step(history);
      }
      Map<String, Double> large = timings(history);
      System.out.printf(
          Locale.ROOT,
          "%-16s %,12d %,12d%n",
          "entries",
          ChurningSource.CHANGES_PER_STEP + 1,
          monitor(history).feed().total());
      large.forEach(
          (call, millis) -> {
            double base = Objects.requireNonNull(small.get(call));
            System.out.printf(
                Locale.ROOT, "%-16s %9.0f ms %9.0f ms %6.1fx%n", call, base, millis, millis / base);
          });
      checkQuietScans(history);
      large.remove(FIRST_COUNT);
      if (Collections.max(large.values()) >= 1_000) {
        throw new IllegalStateException("A call took a second or more");
      }
    }
  }

  private Monitor monitor(History history) {
    return Monitor.builder("scale", source)
        .history(history)
        .clock(Clock.fixed(now, ZoneOffset.UTC))
        .build();
  }

  private void step(History history) {
    source.step();
    now = now.plus(BETWEEN_STEPS);
    scan(history);
  }

  private void scan(History history) {
    try (Monitor monitor = monitor(history)) {
      monitor.refresh();
    }
  }

  /** The slower of two calls, each by a new monitor that has to load its state first. */
  private Map<String, Double> timings(History history) {
    FeedQuery all = FeedQuery.all();
    Instant midway = START.plus(Duration.between(START, now).dividedBy(2));
    Map<String, FeedQuery> queries = new LinkedHashMap<>();
    queries.put("no filter", all);
    queries.put("asset", all.asset("app.t7"));
    queries.put("busiest asset", all.asset("app.wide"));
    queries.put("common type", all.type(ChangeType.COLUMN_TYPE_CHANGED));
    queries.put("rare type", all.type(ChangeType.TABLE_CREATED));
    queries.put("asset, no match", all.asset("app.wide").type(ChangeType.INDEX_ADDED));
    queries.put("since", all.since(midway));
    queries.put("until", all.until(midway.plus(BETWEEN_STEPS)));
    queries.put(
        "all three", all.asset("app.wide").type(ChangeType.COLUMN_TYPE_CHANGED).since(midway));
    monitor(history).feed();
    Map<String, Double> timings = new LinkedHashMap<>();
    for (int round = 0; round < 2; round++) {
      queries.forEach(
          (name, query) ->
              timings.merge(name, time(() -> monitor(history).feed(query)), Math::max));
      timings.merge("summary", time(() -> monitor(history).summary()), Math::max);
    }
    timings.putAll(indexedTimings(history));
    return timings;
  }

  /**
   * These calls go through a monitor's index, which the first of them fills from the whole feed.
   */
  private Map<String, Double> indexedTimings(History history) {
    FeedQuery all = FeedQuery.all();
    Map<String, Double> timings = new LinkedHashMap<>();
    try (Monitor monitor = monitor(history)) {
      timings.put(FIRST_COUNT, time(() -> monitor.count(all)));
      for (int round = 0; round < 2; round++) {
        timings.merge("counts", time(() -> monitor.count(all)), Math::max);
        timings.merge("search", time(() -> monitor.feed(all.search("t7"))), Math::max);
        timings.merge("impact", time(() -> monitor.feed(all.impact(Impact.BREAKING))), Math::max);
      }
    }
    return timings;
  }

  private static double time(Runnable call) {
    long began = System.nanoTime();
    call.run();
    return (System.nanoTime() - began) / 1e6;
  }

  private void checkQuietScans(History history) throws SQLException {
    List<Long> before = stored(history);
    try (Monitor monitor = monitor(history)) {
      for (int scan = 0; scan < QUIET_SCANS; scan++) {
        monitor.refresh();
      }
    }
    if (!stored(history).equals(before)) {
      throw new IllegalStateException("Scans without a change stored something");
    }
    System.out.printf(
        Locale.ROOT, "%,d scans without a change: no commit, no new row%n%n", QUIET_SCANS);
  }

  /** The version, and the number of rows in each table. */
  private List<Long> stored(History history) throws SQLException {
    List<Long> figures = new ArrayList<>(List.of(history.version("scale")));
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String table : TABLES) {
        try (ResultSet rows =
            statement.executeQuery("SELECT count(*) FROM schemadrift_history_" + table)) {
          rows.next();
          figures.add(rows.getLong(1));
        }
      }
    }
    return figures;
  }
}
