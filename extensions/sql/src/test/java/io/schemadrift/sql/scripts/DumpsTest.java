package io.schemadrift.sql.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.ScriptSource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The server's own client runs a script, and its own program dumps the result. */
class DumpsTest extends ScriptFolder {
  private static Path scriptFor(Server server) {
    return Path.of(
        "src/test/resources/scripts", server.isPostgres() ? "postgresql.sql" : "mysql.sql");
  }

  @ParameterizedTest
  @EnumSource
  void aScriptAndItsDumpsGiveTheLiveSchema(Server server) throws Exception {
    try (Server.Live live = server.create()) {
      live.load(scriptFor(server));
      Snapshot real = JdbcSource.of(live.url()).snapshot();
      Snapshot scripted = run(scriptFor(server), live.url());
      assertNoChange(real, scripted);
      assertThat(scripted.objects()).hasSameSizeAs(real.objects());
      assertThat(run(scriptFor(server), server.url())).isEqualTo(scripted);

      for (String options :
          server.isPostgres()
              ? List.of(
                  "--schema-only --quote-all-identifiers -n public -n sales -e citext",
                  "--clean --create")
              : List.of("--routines --no-data", "--routines --add-drop-database --databases")) {
        Path dump = live.dump(folder.resolve("dump.sql"), options);
        Snapshot dumped = run(dump, live.url());
        assertNoChange(real, dumped);
        assertThat(SchemaJson.write(dumped)).doesNotContain("schemadrift_scratch");
        assertThatThrownBy(() -> ScriptSource.of(dump).snapshot())
            .hasMessageContainingAll("dump.sql was written by", "server", "--scratch");
      }
      assertThat(JdbcSource.of(live.url()).snapshot()).isEqualTo(real);
    }
  }

  @Test
  void aNewerDumpIsTheFirstMigrationOnAnOlderServer() throws Exception {
    try (Server.Live live = Server.POSTGRESQL_CURRENT.create()) {
      live.load(
          write(
              "shop.txt",
              "CREATE TABLE lands (code text PRIMARY KEY); INSERT INTO lands VALUES ('it''s');"));
      live.dump(folder.resolve("V1__baseline.sql"), "--clean");
    }
    write(
        "V2__towns.sql",
        "CREATE TABLE towns (land text REFERENCES lands); INSERT INTO towns VALUES ('it''s')");

    assertThat(tables(run(Server.POSTGRESQL.url()))).containsExactly("lands", "towns");
  }

  @Test
  void aDumpOfMariaDbRunsOnMySql() throws Exception {
    try (Server.Live live = Server.MARIADB.create()) {
      live.load(write("shop.txt", "CREATE FUNCTION one() RETURNS int DETERMINISTIC RETURN 1"));
      live.dump(folder.resolve("dump.sql"), "--routines");
    }

    assertThat(run(Server.MYSQL.url()).objects()).hasSize(1);
  }

  @Test
  void whatAFailedDumpLeavesIsRefused() throws Exception {
    Path dump = write("failed.sql", "");

    assertThatThrownBy(() -> run(dump, "h2")).hasMessageContaining("failed.sql is empty");
  }

  @Test
  void aByteOrderMarkHidesNoDump() throws Exception {
    Path dump = write("dump.sql", "\uFEFF-- MySQL dump 10.13\r\nCREATE TABLE t (a int);\r\n");

    assertThat(tables(run(dump, Server.MYSQL.url()))).containsExactly("t");
    assertThatThrownBy(() -> ScriptSource.of(dump).snapshot()).hasMessageContaining("mysqldump");
  }

  @Test
  void aDumpThatIsCutOffInItsRowsIsRefused() throws Exception {
    Path dump = write("cut.sql", "CREATE TABLE t (a int);\nCOPY t (a) FROM stdin;\n1\n2\n");
    String url = Server.POSTGRESQL.url();

    assertThatThrownBy(() -> run(dump, url)).hasMessageContainingAll("cut.sql:2", "cut off");
  }

  @Test
  void aDumpOfSqliteChoosesItsEngine() throws Exception {
    Path dump =
        write(
            "dump.sql",
            """
            PRAGMA foreign_keys=OFF;
            BEGIN TRANSACTION;
            CREATE TABLE spans (id INTEGER PRIMARY KEY AUTOINCREMENT, begin int, end int);
            CREATE TABLE sqlite_sequence(name,seq);
            DELETE FROM sqlite_sequence;
            CREATE TRIGGER closed AFTER INSERT ON spans BEGIN
              UPDATE spans SET end = CASE WHEN new.begin > 0 THEN 1 END;
              SELECT begin, end FROM spans;
            END;
            CREATE TABLE [last;one] (a);
            COMMIT;
            """);

    Snapshot snapshot = ScriptSource.of(dump).snapshot();

    assertThat(snapshot.engine()).contains("sqlite");
    assertThat(tables(snapshot)).containsExactly("last;one", "spans");
    assertThat(snapshot.objects()).extracting(object -> object.name()).containsExactly("closed");
  }
}
