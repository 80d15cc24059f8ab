package io.schemadrift.jdbc.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import io.schemadrift.jdbc.QueryShapes;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Either driver connects to either server, and each pair describes a query in its own way. */
class MySqlQueryShapesTest {
  private static final String WAITING =
      "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE '%metadata lock'";

  abstract static class OnEitherServer extends QueryShapesContract {
    private final MySqlServer server;
    private final boolean otherDriver;

    OnEitherServer(MySqlServer server, boolean otherDriver) {
      this.server = server;
      this.otherDriver = otherDriver;
    }

    @Override
    TestDatabase open() throws SQLException {
      return TestDatabase.onServer(
          otherDriver ? MySqlServer.forOtherDriver(server.url()) : server.url());
    }

    @Override
    String ownColumns() {
      return "seen DATETIME(3), since TIMESTAMP NULL, clock TIME(2), n INT UNSIGNED, tiny TINYINT, mid MEDIUMINT, weight FLOAT,"
          + " price DECIMAL(8,3) UNSIGNED, flags BIT(3), raw VARBINARY(9), picture BLOB, film LONGBLOB, book MEDIUMTEXT, tome LONGTEXT, word TINYTEXT,"
          + " latin VARCHAR(7) CHARACTER SET latin1, essay TEXT CHARACTER SET latin1, born YEAR, flag BIT(1)"
          + (server == MySqlServer.MARIADB && otherDriver ? "" : ", doc JSON");
    }

    @Override
    List<String> awkwardValues() {
      return List.of(
          "'it\\'s;'", "\"a \\\"b;\"", "1 # it's;\n", "1--1", "1 AS `it's;\\`", "1 /* /* it's; */");
    }

    @Test
    void aBackslashIsPlainWhereTheSessionSaysSo() throws SQLException {
      database.run("SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
      assertThat(shape("SELECT '\\' AS a, ';' AS b").columns()).hasSize(2);
      database.run("SET sql_mode = 'ANSI_QUOTES'");
      assertThat(shape("SELECT 1 AS \"a\\\", 'it\\'s;' AS \";\"").columns()).hasSize(2);
    }

    @Test
    void theQueryIsNotRun() throws SQLException {
      assertThat(shape("SELECT @runs := count(*) FROM orders").columns()).hasSize(1);
      assertThat(database.value("SELECT @runs")).isNull();
    }

    @Test
    void aWrapperThatHidesTheDriverStillRunsNothing() throws SQLException {
      Connection opaque = mock(Connection.class, delegatesTo(database.connection()));
      doReturn(false).when(opaque).isWrapperFor(any());
      database.run("CREATE TABLE many (n INT)", "INSERT INTO many VALUES (1), (2)");
      String failsIfRun = "SELECT (SELECT n FROM many WHERE n >= id) AS n FROM orders";
      assertThat(QueryShapes.table(NAME, opaque, failsIfRun).columns()).hasSize(1);
    }

    @Test
    void aMigrationEndsInATimeoutAndTheConnectionIsAsItWas() throws Exception {
      database.run("SET lock_wait_timeout = 20");
      ExecutorService thread = Executors.newSingleThreadExecutor();
      try (Connection migration = database.connect();
          Connection report = database.connect()) {
        report.setAutoCommit(false);
        TestDatabase.run(report, "SELECT * FROM orders");
        Future<?> altering =
            thread.submit(
                () -> {
                  TestDatabase.run(migration, "ALTER TABLE orders ADD COLUMN more INT");
                  return null;
                });
        while (!altering.isDone() && database.value(WAITING) == null) {
          Thread.sleep(10);
        }
        assertThatDescribingOrdersTimesOut();
        report.rollback();
        altering.get();
      } finally {
        thread.shutdown();
      }
      assertThat(database.value("SELECT @@lock_wait_timeout")).isEqualTo("20");
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDb extends OnEitherServer {
    OnMariaDb() {
      super(MySqlServer.MARIADB, false);
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDbThroughMySqlsDriver extends OnEitherServer {
    OnMariaDbThroughMySqlsDriver() {
      super(MySqlServer.MARIADB, true);
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySql extends OnEitherServer {
    OnMySql() {
      super(MySqlServer.MYSQL, false);
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySqlThroughMariaDbsDriver extends OnEitherServer {
    OnMySqlThroughMariaDbsDriver() {
      super(MySqlServer.MYSQL, true);
    }
  }
}
