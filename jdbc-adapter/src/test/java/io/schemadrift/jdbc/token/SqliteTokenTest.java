package io.schemadrift.jdbc.token;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.QueryRecorder;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Scope;
import io.schemadrift.monitor.Monitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTokenTest {
  private static String token(TestDatabase database) {
    return JdbcSource.of(database.connection()).changeToken(Scope.all()).orElseThrow();
  }

  @Test
  void staysThroughRowsAndWhatLiesOutsideMain() throws SQLException {
    try (TestDatabase database = EmbeddedDatabases.sqlite()) {
      String empty = token(database);
      String token = token(database.run("CREATE TABLE t (a INT)"));
      database.run(
          "INSERT INTO t VALUES (1)",
          "CREATE TEMP TABLE t (b INT)",
          "ATTACH ':memory:' AS other",
          "CREATE TABLE other.t (c INT)");
      assertThat(token(database)).isEqualTo(token).isNotEqualTo(empty);
    }
  }

  @Test
  void changesWhenARollbackFreesTheVersionForOtherDdl() throws SQLException {
    try (TestDatabase database = EmbeddedDatabases.sqlite()) {
      String token = token(database.run("BEGIN", "CREATE TABLE t (a INT)"));
      assertThat(token(database.run("ROLLBACK", "CREATE TABLE t (b INT)"))).isNotEqualTo(token);
    }
  }

  @Test
  void changesWhenAFileOfTheSameVersionIsCopiedOver(@TempDir Path folder) throws Exception {
    for (String name : new String[] {"a", "b"}) {
      try (TestDatabase file =
          new TestDatabase(EmbeddedDatabases.sqliteUrl(folder.resolve(name)))) {
        file.run("CREATE TABLE t (" + name + " INT)");
      }
    }
    JdbcSource source = JdbcSource.of(EmbeddedDatabases.sqliteUrl(folder.resolve("a")));
    String token = source.changeToken(Scope.all()).orElseThrow();

    Files.write(folder.resolve("a"), Files.readAllBytes(folder.resolve("b")));

    assertThat(source.changeToken(Scope.all()).orElseThrow()).isNotEqualTo(token);
  }

  @Test
  void aMonitorReadsNoTableUntilTheSchemaChanges() throws SQLException {
    QueryRecorder recorder = new QueryRecorder();
    try (TestDatabase database = EmbeddedDatabases.sqlite().run("CREATE TABLE t (a INT)");
        Monitor monitor =
            Monitor.builder("shop", JdbcSource.of(recorder.wrap(database.connection()))).build()) {
      monitor.refresh();
      monitor.refresh();
      assertThat(recorder.queries()).anyMatch(sql -> sql.contains("pragma_table_xinfo"));
      recorder.queries().clear();

      assertThat(monitor.refresh().changesDetected()).isFalse();
      assertThat(recorder.queries()).noneMatch(sql -> sql.contains("pragma_table_xinfo"));

      database.run("ALTER TABLE t ADD b INT");
      assertThat(monitor.refresh().entries()).hasSize(1);
    }
  }
}
