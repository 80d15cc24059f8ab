package io.schemadrift.jdbc.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.DdlStream;
import io.schemadrift.model.Snapshot;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/** A monitor in a JVM of its own, which scans without pause and says on stdout how it is doing. */
public final class MonitorProcess implements AutoCloseable {
  static final String SCANNED = "scanned 1";
  public static final String SCANNED_TWICE = "scanned 2";
  static final String COMMITTING = "committing";
  static final String FAILING = "failing ";
  static final String DELIVERED = "delivered";
  static final String COMMITTED = "committed";
  public static final String CONFLICT = "conflict";

  private final Process process;
  private final Path output;

  private MonitorProcess(Process process, Path output) {
    this.process = process;
    this.output = output;
  }

  /** Starts one whose listener appends what it is told to the file {@code delivered}. */
  public static MonitorProcess start(String sourceUrl, String historyUrl, Path delivered)
      throws IOException {
    return start(
        List.of("-cp", System.getProperty("java.class.path")),
        sourceUrl,
        historyUrl,
        delivered,
        "");
  }

  /**
   * The same in a JVM with these options. Unless {@code outage} is empty, each scan fails with it.
   */
  static MonitorProcess start(
      List<String> jvm, String sourceUrl, String historyUrl, Path delivered, String outage)
      throws IOException {
    Path output = Files.createTempFile(delivered.getParent(), "monitor", ".log");
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            // A killed JVM leaves SQLite's unpacked library behind.
            "-Djava.io.tmpdir=" + delivered.getParent());
    command.command().addAll(jvm);
    command.command().addAll(List.of(MonitorProcess.class.getName(), delivered.toString()));
    command
        .environment()
        .putAll(Map.of("SOURCE_URL", sourceUrl, "HISTORY_URL", historyUrl, "OUTAGE", outage));
    return new MonitorProcess(
        command.redirectErrorStream(true).redirectOutput(output.toFile()).start(), output);
  }

  public static void main(String[] arguments) throws Exception {
    History history = JdbcHistory.of(System.getenv("HISTORY_URL"));
    SnapshotSource database =
        JdbcSource.of(DriverManager.getConnection(System.getenv("SOURCE_URL")));
    String outage = System.getenv().getOrDefault("OUTAGE", "");
    AtomicInteger scans = new AtomicInteger();
    SnapshotSource source =
        scope -> {
          if (!outage.isEmpty()) {
            System.out.println(FAILING + scans.incrementAndGet());
            throw new SnapshotException(outage);
          }
          Snapshot snapshot = database.snapshot(scope);
          System.out.println("scanned " + scans.incrementAndGet());
          return snapshot;
        };
    Inbox inbox =
        new Inbox(
            Path.of(arguments[0]),
            () -> {
              System.out.println(DELIVERED);
              // This widens the window in which a kill must cause a second delivery.
              LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            });
    try (Monitor monitor = monitor(source, announcingCommits(history), inbox)) {
      monitor.start(Duration.ofMillis(1));
      // Stdin ends when the test's JVM does, so this one never outlives it.
      System.in.readAllBytes();
    }
  }

  private static History announcingCommits(History history) {
    return (History)
        Proxy.newProxyInstance(
            History.class.getClassLoader(),
            new Class<?>[] {History.class},
            (proxy, method, arguments) -> {
              boolean commit = method.getName().equals("commit") && arguments[0].equals("m");
              if (commit) {
                System.out.println(COMMITTING);
              }
              Object result = method.invoke(history, arguments);
              if (commit) {
                System.out.println(result.equals(true) ? COMMITTED : CONFLICT);
              }
              return result;
            });
  }

  private static Monitor monitor(SnapshotSource source, History history, Inbox inbox) {
    return Monitor.builder("m", source)
        .differ(Differ.builder().guessRenames(false).build())
        .history(history)
        .listener("file", inbox)
        .outageFile(inbox.file().resolveSibling("outages.json"))
        .build();
  }

  /** Scans once, in this JVM, and returns the whole feed after it has been delivered. */
  static List<FeedEntry> scanHere(String sourceUrl, String historyUrl, Path delivered)
      throws InterruptedException {
    try (JdbcHistory history = JdbcHistory.of(historyUrl);
        Monitor monitor = monitor(JdbcSource.of(sourceUrl), history, new Inbox(delivered))) {
      List<FeedEntry> feed = monitor.refresh(Refresh.all().after(0)).entries();
      assertThat(monitor.awaitDelivery(Duration.ofMinutes(2))).isTrue();
      return feed;
    }
  }

  /**
   * Checks that each change is in the feed once, and that a receiver that drops repeats got each
   * once, in order.
   */
  public static void finishAndCheck(
      String sourceUrl, String historyUrl, Path delivered, List<String> expected)
      throws IOException, InterruptedException {
    List<FeedEntry> feed = scanHere(sourceUrl, historyUrl, delivered);
    assertThat(feed.stream().map(DdlStream::fact).sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
    assertThat(feed.stream().map(FeedEntry::sequence).toList())
        .isEqualTo(LongStream.rangeClosed(1, expected.size()).boxed().toList());
    assertThat(new Inbox(delivered).entriesWithoutRepeats())
        .isEqualTo(feed.stream().map(FeedEntry::id).toList());
  }

  public long count(String line) throws IOException {
    return Files.readAllLines(output).stream().filter(line::equals).count();
  }

  public void await(String line) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (count(line) == 0) {
      assertThat(process.isAlive() && System.nanoTime() < deadline)
          .as("the monitor is running and in time. It said:%n%s", Files.readString(output))
          .isTrue();
      Thread.sleep(2);
    }
  }

  /** Lets it end by itself. */
  void stop() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }

  /** Kills it hard: no shutdown hook runs, and nothing is flushed. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
