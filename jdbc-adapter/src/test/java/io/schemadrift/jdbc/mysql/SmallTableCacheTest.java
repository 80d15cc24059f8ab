package io.schemadrift.jdbc.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.Interceptor;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.QueryRecorder;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Scope;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A database that outgrows MariaDB's table cache is read in batches, with the same result. */
@NeedsServer(MySqlServer.MARIADB_URL)
class SmallTableCacheTest {
  @Test
  void batchesGiveTheSnapshotOfOnePass() throws Exception {
    try (TestDatabase database =
        MySqlServer.MARIADB
            .newDatabase()
            .run(MySqlServer.MARIADB.showcase())
            .run(
                "CREATE TABLE Zebra (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES customers (id))",
                "CREATE TABLE `Äpfel` (id INT PRIMARY KEY CHECK (id > 0))",
                "CREATE TABLE `表` (id INT UNIQUE)",
                "CREATE TABLE `order-lines` (id INT)",
                "CREATE TABLE gone (id INT)",
                "CREATE VIEW stale AS SELECT id FROM gone",
                "DROP TABLE gone")) {
      for (Scope scope : List.of(Scope.all(), Scope.include("*e*"))) {
        for (int cache : List.of(1, 2, 5)) {
          QueryRecorder recorder = new QueryRecorder(number -> {});
          Connection connection = withCache(recorder.wrap(database.connection()), cache);

          assertThat(JdbcSource.of(connection).snapshot(scope)).isEqualTo(database.snapshot(scope));
          assertThat(recorder.queries())
              .filteredOn(sql -> sql.contains("information_schema.COLUMNS"))
              .hasSizeGreaterThan(1);
        }
      }
    }
  }

  /** A list of names also matches those that differ in an accent, which sort far apart. */
  @Test
  void aBatchLeavesTheNamesakesOfItsTablesAlone() throws Exception {
    try (TestDatabase database = MySqlServer.MARIADB.newDatabase()) {
      for (String name : List.of("ae", "be", "äe", "öe")) {
        database.run(
            "CREATE TABLE `%s` (id INT PRIMARY KEY, up INT, FOREIGN KEY (up) REFERENCES ae (id))"
                .formatted(name));
      }
      for (Scope scope : List.of(Scope.all(), Scope.include("*e"))) {
        assertThat(JdbcSource.of(withCache(database.connection(), 2)).snapshot(scope))
            .isEqualTo(database.snapshot(scope));
      }
    }
  }

  /** The setting is the whole server's, which other tests share. */
  private static Connection withCache(Connection connection, int tables) {
    return Interceptor.wrap(
        Connection.class,
        connection,
        (method, arguments, real) -> {
          if (method.getName().equals("prepareStatement")) {
            arguments[0] =
                ((String) arguments[0]).replace("@@table_open_cache", Integer.toString(tables));
          }
          return real.run();
        });
  }
}
