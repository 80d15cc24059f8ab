package io.schemadrift.jdbc.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.DdlStream;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.source.SnapshotException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.junit.jupiter.api.DynamicTest;

/**
 * What must hold when a server goes quiet. The stories spend their time waiting for timeouts, so
 * they all run at once, each behind a proxy of its own.
 */
final class QuietStories {
  /** Makes a driver's own data source. */
  interface Plain {
    DataSource at(String url) throws SQLException;
  }

  private interface Story {
    void run(QuietProxy proxy, TestDatabase database) throws Exception;
  }

  private final String name;
  private final Callable<TestDatabase> databases;
  private final UnaryOperator<String> forDriver;
  private final List<DynamicTest> tests = new ArrayList<>();
  private Duration timeout = Duration.ofSeconds(2);

  QuietStories(String name, Callable<TestDatabase> databases, UnaryOperator<String> forDriver) {
    this.name = name;
    this.databases = databases;
    this.forDriver = forDriver;
  }

  /** For a server that needs longer when it does answer. Call it first. */
  QuietStories timeoutSeconds(int seconds) {
    timeout = Duration.ofSeconds(seconds);
    return this;
  }

  List<DynamicTest> tests() {
    return tests;
  }

  /** These hold whatever the driver does. */
  QuietStories byUrl() {
    add(
        "a URL, in the handshake",
        (proxy, database) -> {
          proxy.quietAfter(0);
          timesOut(JdbcSource.builder(proxy.url), database);
        });
    add(
        "a monitor, in mid-read",
        (proxy, database) -> {
          long half = bytesToRead(JdbcSource.of(proxy.url), proxy, database) / 2;
          JdbcSource source = JdbcSource.builder(proxy.url).timeout(timeout).build();
          try (Monitor monitor = Monitor.builder("m", source).scope(database.scope()).build()) {
            eventually(() -> succeeds(monitor::refresh));
            proxy.quietAfter(half);
            monitor.start(Duration.ofMillis(100));
            eventually(() -> monitor.health().consecutiveFailures() > 0);
            assertThat(monitor.health().lastError().orElseThrow())
                .contains("timeout of " + timeout.toSeconds() + " s");

            database.run("ALTER TABLE orders ADD COLUMN total INTEGER");
            proxy.speak();
            eventually(() -> monitor.health().isHealthy());
            assertThat(monitor.feed().entries())
                .map(DdlStream::fact)
                .containsExactly("column_added total");
          }
        });
    add(
        "a URL, at its last byte and the close",
        (proxy, database) -> {
          proxy.quietAfter(bytesToRead(JdbcSource.of(proxy.url), proxy, database) - 1);
          try {
            JdbcSource source = JdbcSource.builder(proxy.url).timeout(timeout).build();
            assertThat(source.snapshot(database.scope())).isEqualTo(database.snapshot());
          } catch (SnapshotException e) {
            assertThat(e).hasMessageContaining("timeout of " + timeout.toSeconds() + " s");
          }
        });
    return this;
  }

  /** The driver's own data source has no timeout of its own, or a long one. */
  QuietStories byDataSource(Plain plain) {
    add(
        "the driver's data source, in the handshake",
        (proxy, database) -> {
          proxy.quietAfter(0);
          timesOut(JdbcSource.builder(plain.at(proxy.url)), database);
        });
    return this;
  }

  /** These need a driver that has a network timeout. */
  QuietStories byPool() {
    add(
        "a login that was left behind hangs up",
        (proxy, database) -> {
          proxy.quietAfter(1);
          timesOut(JdbcSource.builder(proxy.url), database);
          eventually(proxy::isDeserted);
        });
    add(
        "a pool, in mid-read and then without a connection",
        (proxy, database) -> {
          try (HikariDataSource pool = pool(proxy)) {
            pool.getConnection().close();
            proxy.quietAfter(bytesToRead(JdbcSource.of(pool), proxy, database) / 2);
            timesOut(JdbcSource.builder(pool), database);
            timesOut(JdbcSource.builder(pool), database);
            proxy.close();
          }
        });
    add(
        "the caller's connection, in mid-read",
        (proxy, database) -> {
          try (Connection connection = DriverManager.getConnection(proxy.url)) {
            long whole = bytesToRead(JdbcSource.of(connection), proxy, database);
            assertThat(connection.getNetworkTimeout()).isZero();
            proxy.quietAfter(whole / 2);
            timesOut(JdbcSource.builder(connection), database);
          }
        });
    return this;
  }

  QuietStories asHistory() {
    add(
        "a history, in mid-call and then in the handshake",
        (proxy, database) -> {
          try (JdbcHistory history = JdbcHistory.of(proxy.url, null, null, timeout)) {
            eventually(() -> succeeds(() -> history.addCursor("m", "l", 7)));
            long before = proxy.answered();
            history.cursors("m");
            proxy.quietAfter((proxy.answered() - before) / 2);
            assertThatThrownBy(() -> history.cursors("m")).isInstanceOf(HistoryException.class);
            assertThatThrownBy(() -> history.cursors("m")).hasMessageContaining("the login");
            proxy.speak();
            eventually(() -> succeeds(() -> history.cursors("m")));
            assertThat(history.cursors("m")).containsEntry("l", 7L);
            proxy.quietAfter(0);
            assertThat(catchThrowable(history::close))
                .matches(thrown -> thrown == null || thrown instanceof HistoryException);
          }
        });
    return this;
  }

  /** It would wait for a connection for ever. */
  private static HikariDataSource pool(QuietProxy proxy) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(proxy.url);
    pool.setMaximumPoolSize(1);
    pool.setConnectionTimeout(0);
    return pool;
  }

  /** The least of a few, since a reader may read twice. */
  private static long bytesToRead(JdbcSource source, QuietProxy proxy, TestDatabase database) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 2; i++) {
      long before = proxy.answered();
      source.snapshot(database.scope());
      least = Math.min(least, proxy.answered() - before);
    }
    return least;
  }

  private void timesOut(JdbcSource.Builder source, TestDatabase database) {
    assertThatThrownBy(() -> source.timeout(timeout).build().snapshot(database.scope()))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("timeout of " + timeout.toSeconds() + " s");
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }

  /** With so much at once, even a server that answers may miss the short timeout. */
  private static boolean succeeds(Runnable step) {
    return catchThrowable(step::run) == null;
  }

  private static void eventually(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
      Thread.sleep(20);
    }
  }

  private void add(String what, Story story) {
    CompletableFuture<Boolean> end = new CompletableFuture<>();
    Daemons.start(
        name + ": " + what,
        () -> {
          try (TestDatabase database = databases.call();
              QuietProxy proxy = new QuietProxy(forDriver.apply(database.url()))) {
            story.run(proxy, database.run("CREATE TABLE orders (id INTEGER)"));
          } catch (Throwable failure) {
            end.completeExceptionally(failure);
          }
          end.complete(true);
        });
    tests.add(DynamicTest.dynamicTest(name + ": " + what, () -> end.get(2, TimeUnit.MINUTES)));
  }
}
