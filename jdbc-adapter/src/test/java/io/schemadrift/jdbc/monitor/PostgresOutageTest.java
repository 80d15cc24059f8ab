package io.schemadrift.jdbc.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.DdlStream;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.OwnPostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.source.SnapshotSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@NeedsServer(OwnPostgresServer.BIN)
@Timeout(180)
class PostgresOutageTest {
  @Test
  void stoppingTheServerRecordsNoDropAndScanningResumesByItself(@TempDir Path folder)
      throws Exception {
    try (OwnPostgresServer server = new OwnPostgresServer(folder);
        JdbcHistory onTheSameServer = JdbcHistory.of(server.url())) {
      server.start();
      run(server, "CREATE TABLE orders (id int)", "CREATE TABLE people (id int)");
      SnapshotSource source = JdbcSource.of(server.url());
      Set<String> delivered = ConcurrentHashMap.newKeySet();
      Function<History, Monitor> start =
          history ->
              Monitor.builder("m", source)
                  .history(history)
                  .listener("l", batch -> delivered.add(batch.id()))
                  .listenerBackoff(Duration.ofMillis(10), Duration.ofMillis(10))
                  .build()
                  .start(Duration.ofMillis(10));
      try (Monitor sourceDown = start.apply(History.inMemory());
          Monitor bothDown = start.apply(onTheSameServer)) {
        List<Monitor> monitors = List.of(sourceDown, bothDown);
        awaitAll(monitors, monitor -> monitor.health().lastSuccess().isPresent());

        server.stop();
        awaitAll(monitors, monitor -> monitor.health().consecutiveFailures() >= 3);
        awaitAll(
            monitors, monitor -> monitor.health().lastError().orElseThrow().contains("refused"));

        server.start();
        run(server, "ALTER TABLE orders ADD COLUMN total int");
        awaitAll(monitors, monitor -> monitor.health().isHealthy() && delivered.size() == 2);
        for (Monitor monitor : monitors) {
          assertThat(monitor.feed().entries())
              .map(DdlStream::fact)
              .containsExactly("column_added total");
        }
      }
    }
  }

  private static void run(OwnPostgresServer server, String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(server.url())) {
      TestDatabase.run(connection, statements);
    }
  }

  private static void awaitAll(List<Monitor> monitors, Predicate<Monitor> condition)
      throws InterruptedException {
    while (!monitors.stream().allMatch(condition)) {
      Thread.sleep(5);
    }
  }
}
