package io.schemadrift.sql.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.sql.ScriptSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationFoldersTest extends ScriptFolder {
  private void adds(String file, String column) throws IOException {
    write(file, "ALTER TABLE t ADD " + column + " int");
  }

  @Test
  void flywaysOrderHolds() throws IOException {
    write("beforeMigrate.sql", "CREATE TABLE t (a int)");
    adds("V1__b.sql", "b");
    adds("later/V1_1__c.sql", "c");
    adds("V1.2__d.sql", "d");
    adds("V2__e.sql", "e");
    adds("V10__f.sql", "f");
    adds("z/R__10.sql", "g");
    adds("R__9.sql", "h");
    adds("afterMigrate__last.sql", "i");
    adds("U2__e.sql", "undone");
    adds("afterClean.sql", "cleaned");
    adds("V3_typo.sql", "misnamed");

    Snapshot snapshot = run("h2");

    assertThat(String.join("", columns(snapshot, "t"))).isEqualTo("abcdefghi");
    assertThat(warnings(snapshot)).contains("V3_typo.sql was not run").doesNotContain("afterClean");
    assertThat(warnings(snapshot)).contains("name it V<version>__<description>.sql");
    assertThat(snapshot.warnings()).map(Warning::code).containsExactly("script_misnamed");
  }

  @Test
  void theLatestBaselineReplacesTheVersionsUpToIt() throws IOException {
    write("B1__old.sql", "CREATE TABLE old (a int)");
    write("B2__all.sql", "CREATE TABLE t (a int, b int)");
    adds("V2__b.sql", "b");
    adds("V3__c.sql", "c");

    assertThat(columns(run("h2"), "t")).containsExactly("a", "b", "c");

    adds("other/V3.0__again.sql", "d");
    assertThatThrownBy(() -> run("h2"))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContainingAll("V3__c.sql", "V3.0__again.sql", "same version");
  }

  @Test
  void whatUndoesIsNotRun() throws IOException {
    write("1_t.up.sql", "CREATE TABLE t (a int)");
    write("1_t.down.sql", "DROP TABLE t");
    write(
        "2_dbmate.sql", "-- migrate:up\nALTER TABLE t ADD b int;\n-- migrate:down\nDROP TABLE t;");
    write("3_goose.sql", "-- +goose Down\nDROP TABLE t;\n-- +goose Up\nALTER TABLE t ADD c int;");
    adds("4_prisma/migration.sql", "d");
    adds("5_x_up.sql", "e");
    write("5_x_down.sql", "DROP TABLE t");
    adds("10_scale_down.sql", "f");
    write("rollback/1_t.sql", "DROP TABLE t");

    assertThat(String.join("", columns(run("sqlite"), "t"))).isEqualTo("abcdef");
  }

  @Test
  void liquibasesChangeSetsNeedNoDelimiter() throws IOException {
    write(
        "changelog.sql",
        """
        --liquibase formatted sql
        --changeset ann:1
        CREATE TABLE t (a int)
        --rollback DROP TABLE t;
        --changeset ann:2 dbms:oracle
        ALTER TABLE t ADD (b NUMBER);
        --changeset ann:3 endDelimiter:/ dbms:!h2
        CREATE PROCEDURE p() BEGIN SELECT 1; END
        /
        ALTER TABLE t ADD c int/
        """);

    Snapshot snapshot = run(Server.MARIADB.url());

    assertThat(columns(snapshot, "t")).containsExactly("a", "c");
    assertThat(snapshot.objects()).hasSize(1);
  }

  @Test
  void aFileMayCountOnItsTransaction() throws IOException {
    write(
        "V1__t.sql",
        "CREATE TABLE t (a int); LOCK TABLE t; CREATE TEMP TABLE x (b int) ON COMMIT DROP; CREATE TABLE u AS TABLE x");
    write("V2__i.sql", "CREATE INDEX CONCURRENTLY ON ${flyway:defaultSchema}.t (a)");

    assertThat(run(Server.POSTGRESQL.url() + "&currentSchema=app").table("app.t").indexes())
        .hasSize(1);
  }

  @Test
  void aToolsOwnTableIsNoChange() throws Exception {
    try (Server.Live live = Server.POSTGRESQL.create()) {
      live.load(write("1_t.sql", "CREATE TABLE t (id serial)"));
      Server.query(live.url(), "CREATE TABLE goose_db_version (id serial PRIMARY KEY)");
      Snapshot real = JdbcSource.of(live.url()).snapshot();
      Snapshot scripted = run(live.url());

      assertNoChange(real, scripted);
      assertThat(Differ.standard().diff(real, scripted).warnings()).isEmpty();
    }
  }

  @Test
  void placeholdersAreFilledOrNamed() throws IOException {
    write(
        "V1__t.sql",
        "-- ${ignored}\nCREATE TABLE t (a text DEFAULT '${kept}');\nCREATE TABLE ${Prefix}u (a int)");

    assertThatThrownBy(() -> run("sqlite"))
        .hasMessageContainingAll("V1__t.sql:3", "--placeholder Prefix=VALUE");
    assertThat(
            tables(
                SnapshotSource.open(
                        folder.toString(), Map.of("scratch", "SQLite", "placeholder.prefix", "my_"))
                    .snapshot()))
        .containsExactly("my_u", "t");
  }

  @ParameterizedTest
  @ValueSource(strings = {"h2", "sqlite", "duckdb"})
  void twoRunsDifferOnlyInWhatTheScriptsSay(String engine) throws IOException {
    String sql =
        "CREATE TABLE a (id int PRIMARY KEY, n int CHECK (n > 0));\nCREATE VIEW v AS\nSELECT id FROM a;\n";
    Snapshot plain = run(write("plain.sql", sql), engine);

    assertThat(run(write("WINDOWS.SQL", "\uFEFF" + sql.replace("\n", "\r\n")), engine))
        .isEqualTo(plain);
    Snapshot more = run(write("more.sql", "CREATE TABLE first (b text);" + sql), engine);
    assertThat(Differ.standard().diff(plain, more).changes())
        .extracting(change -> change.type())
        .containsExactly(ChangeType.TABLE_CREATED);
    Path wrong = write("wrong.sql", sql + "\n-- a comment\nALTER TABLE missing ADD b int;");
    assertThatThrownBy(() -> run(wrong, engine))
        .hasMessageMatching("(?i).*wrong.sql:6: .*missing.*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"h2", "sqlite", "duckdb", "POSTGRESQL", "MARIADB"})
  void aLoneMigrationIsToldThatItStartsFromNothing(String engine) throws IOException {
    String scratch = engine.matches("[A-Z]+") ? Server.valueOf(engine).url() : engine;
    adds("V2__b.sql", "b");
    assertThatThrownBy(() -> run(scratch)).hasMessageContaining("start from an empty database");

    write("V1__u.sql", "CREATE TABLE u (a int)");
    assertThatThrownBy(() -> run(scratch)).hasMessageNotContaining("start from an empty database");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DROP fax", "ALTER fax TYPE int USING 1"})
  void postgresqlNamesTheViewsInTheWay(String alteration) throws IOException {
    String url = Server.POSTGRESQL.url();
    write(
        "V1__t.sql",
        "CREATE TABLE t (fax text); CREATE VIEW v AS SELECT fax FROM t; CREATE VIEW w AS TABLE v");
    write("V2__fax.sql", "ALTER TABLE t " + alteration);

    assertThatThrownBy(() -> run(url))
        .hasMessageContainingAll("V2__fax.sql:1", "view v depends on column")
        .hasMessageEndingWith(alteration.startsWith("DROP") ? "; view w depends on view v." : ".");
  }

  @Test
  void aRefusedRowIsNotQuoted() throws IOException {
    String url = Server.POSTGRESQL.url();
    write(
        "t.sql",
        "CREATE TABLE t (a text, b int NOT NULL); INSERT INTO t VALUES ('it depends on hush')");

    assertThatThrownBy(() -> run(url)).hasMessageContaining("null").hasMessageNotContaining("hush");
  }

  @Test
  void aFolderOfDataIsLeftToItsReader() throws IOException {
    assertThat(ScriptSource.accepts(folder)).isFalse();
    write("schema.sql", "CREATE TABLE t (a int)");
    write("data.sql", "INSERT INTO t VALUES (1)");
    assertThat(tables(SnapshotSource.open(folder.toString()).snapshot())).containsExactly("t");
    write("day=1/rows.csv", "a\n1\n");
    assertThat(ScriptSource.accepts(folder)).isFalse();
    write("V1__seed.sql", "");
    assertThat(ScriptSource.accepts(folder)).isTrue();
  }

  @Test
  void aWrongOptionIsRefusedWithoutItsPassword() throws IOException {
    String file = write("a.sql", "").toString();

    assertThatThrownBy(
            () -> SnapshotSource.open(file, Map.of("scratch", "jdbc:oracle:thin:ann/hush@db")))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContainingAll("h2, sqlite or duckdb", "jdbc:postgresql://host/db")
        .hasMessageNotContaining("hush");
    assertThatThrownBy(() -> SnapshotSource.open(file, Map.of("scrach", "h2")))
        .hasMessageContaining("no option 'scrach'");
  }

  @Test
  void anOptionLeavesKindsOfObjectUnread() throws IOException {
    String file = write("a.sql", "CREATE TABLE t (a int); CREATE SEQUENCE s;").toString();

    assertThat(SnapshotSource.open(file).snapshot().objects()).hasSize(1);
    assertThat(SnapshotSource.open(file, Map.of("skip_objects", "sequence")).snapshot().objects())
        .isEmpty();
  }
}
