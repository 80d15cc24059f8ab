package io.schemadrift.sql.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.sql.Migrations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files, their order, errors, and the engines that the tests cannot start. */
class MigrationsTest {
  private static final Snapshot BEFORE = snapshot("postgresql", "app.t id a");
  private static final Snapshot AFTER = snapshot("postgresql", "app.t id z");

  @TempDir Path folder;

  /** Each table is {@code schema.table column...}. */
  private static Snapshot snapshot(String engine, String... tables) {
    Snapshot.Builder snapshot = Snapshot.builder().engine(engine);
    for (String table : tables) {
      List<String> words = List.of(table.split("[. ]", -1));
      snapshot.table(
          Table.builder(TableName.of(words.get(0), words.get(1)))
              .columns(
                  words.stream()
                      .skip(2)
                      .map(name -> Column.builder(name, DataType.parse("int")).build())
                      .toList())
              .build());
    }
    return snapshot.build();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static String rename(Object from, Object to) {
    return "ALTER TABLE t RENAME COLUMN " + from + " TO " + to + ";";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "V1__x.sql V1_1__x.sql V1.2__x.sql V1.10__x.sql V2__x.sql V10__x.SQL R__a.sql",
        "z/V1__x.sql a/V02__x.sql V3__x.sql",
        "1_x.up.sql 2_a.up.sql 10_x.up.sql",
        "1.sql 1.1.sql 2.sql 10.sql",
        "9_b/migration.sql 10_a/migration.sql",
        "1/2.sql 1/10.sql 1.1/1.sql 1.10/1.sql"
      })
  void scriptsRunInTheOrderOfTheirVersions(String names) throws IOException {
    String[] files = names.split(" ", -1);
    for (int i = 0; i < files.length; i++) {
      write(files[i], rename(i == 0 ? "a" : "c" + i, i == files.length - 1 ? "z" : "c" + (i + 1)));
    }
    assertThat(Told.renames(Migrations.read(folder), BEFORE, AFTER)).containsExactly("t.a>z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"U1__x.sql", "1_x.down.sql", "1_x/down.sql", "001.undo.x.sql", "B1__all.sql"})
  void undoScriptsAreNotRunForwards(String name) throws IOException {
    write("V1__scale_down.sql", "SELECT 1");
    Path undo = write(name, rename("a", "z"));
    assertThat(Told.renames(Migrations.read(folder), BEFORE, AFTER)).isEmpty();
    assertThat(Told.renames(Migrations.read(undo), BEFORE, AFTER)).containsExactly("t.a>z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- migrate:down",
        "-- +goose Down",
        "-- +migrate Down",
        "-- //@UNDO",
        "# --- !Downs"
      })
  void theDownPartOfAScriptIsNotRun(String marker) {
    Migrations scripts =
        Migrations.of(rename("a", "b") + "\n" + marker + "\n" + rename("b", "a"), rename("b", "z"));
    assertThat(Told.renames(scripts, BEFORE, AFTER)).containsExactly("t.a>z");
  }

  @Test
  void aFileFromWindowsReadsLikeAnyOther() throws IOException {
    Path file = write("x.txt", "\uFEFFALTER TABLE t -- why\r\n  RENAME a TO z\r\n");
    assertThat(Told.renames(Migrations.read(file), BEFORE, AFTER)).containsExactly("t.a>z");
  }

  @Test
  void whatCannotBeReadIsNamed() throws IOException {
    assertThatThrownBy(() -> Migrations.read(folder.resolve("nowhere")))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("nowhere");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Migrations.read(folder))
        .withMessageContaining("holds no .sql script");
    Files.writeString(folder.resolve("V1__x.sql"), rename("a", "z"), StandardCharsets.UTF_16);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Migrations.read(folder))
        .withMessageContaining("V1__x.sql is not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t RENAME COLUMN a",
        "ALTER TABLE t RENAME COLUMN a z",
        "ALTER TABLE t RENAME COLUMN a TO",
        "ALTER TABLE t RENAME COLUMN a TO z y",
        "ALTER TABLE t RENAME COLUMN a TO ${name}",
        "ALTER TABLE ${table} RENAME COLUMN a TO z",
        "ALTER TABLE t_${n} RENAME COLUMN a TO z",
        "ALTER TABLE RENAME COLUMN a TO z",
        "ALTER TABLE t RENAME",
        "ALTER TABLE t RENAME TO",
        "ALTER TABLE t ADD x INT RENAME a TO z",
        "ALTER TABLE t ALTER COLUMN a RENAME z",
        "ALTER TABLE t CHANGE a",
        "ALTER TABLE t SET SCHEMA",
        "ALTER TABEL t RENAME a TO z",
        "ALTR TABLE t RENAME a TO z",
        "RENAME TABLE t",
        "RENAME TABLE t TO u,",
        "EXEC sp_rename",
        "EXEC sp_rename 't.a'",
        "EXEC sp_rename 'a', 'z', 'COLUMN'",
        "EXEC sp_rename @old = 't.a', @new = 'z'",
        "EXEC sp_rename @name, 'z', 'COLUMN'",
        "DO $$ BEGIN EXECUTE format('ALTER TABLE %I RENAME a TO z', 't'); END $$",
        "DO $$ BEGIN EXECUTE 'ALTER TABLE ' || name || ' RENAME a TO z'; END $$"
      })
  void aRenameThatCannotBeReadIsNeverSkipped(String statement) throws IOException {
    write("V1__x.sql", "SELECT 1;\n\n" + statement + ";");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Told.renames(Migrations.read(folder), BEFORE, AFTER))
        .withMessageContaining("V1__x.sql:3: ");
  }

  @Test
  void aComputedRenameIsNoErrorIfNothingIsLeftToExplain() {
    Migrations scripts =
        Migrations.of(
            "DO $$ BEGIN EXECUTE format('ALTER TABLE %I RENAME x TO a', 't'); END $$",
            rename("a", "z"));
    assertThat(Told.renames(scripts, BEFORE, AFTER)).containsExactly("t.a>z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      EXEC sp_rename 'dbo.T.a', 'z', 'COLUMN' | dbo.t id z | t.a>z
      sp_rename 't.a', 'z' | dbo.t id z | t.a>z
      EXECUTE sys.sp_rename N'[dbo].[t].[a]', N'z', N'column'; | dbo.t id z | t.a>z
      EXEC @rc = sp_rename @newname = N'z', @objtype = 'COLUMN', @objname = N't.a' | dbo.t id z | t.a>z
      EXEC sp_rename 'dbo.t', 'u' | dbo.u id a | t>u
      EXEC sp_rename t, u, 'OBJECT' | dbo.u id a | t>u
      EXEC sp_rename 't', 'u'~GO~EXEC sp_rename 'u.a', 'z', 'COLUMN'~GO | dbo.u id z | t>u u.a>z
      BEGIN TRAN EXEC sp_rename 't.a', 'y', 'COLUMN' EXEC sp_rename 't.y', 'z', 'COLUMN' COMMIT | dbo.t id z | t.a>z
      IF COL_LENGTH('t', 'a') IS NOT NULL BEGIN EXEC sp_rename 't.a', 'z', 'COLUMN' END | dbo.t id z | t.a>z
      EXEC('EXEC sp_rename ''t.a'', ''z'', ''COLUMN''') | dbo.t id z | t.a>z
      ALTER SCHEMA sales TRANSFER dbo.t | sales.t id a | t>t
      EXEC sp_rename 't.a', 'z', 'INDEX' | dbo.t id z | ^^
      PRINT 'EXEC sp_rename ''t.a'', ''z''' | dbo.t id z | ^^
      ALTER TABLE t ADD x INT, y INT~EXEC sp_rename 't.y', 'z', 'COLUMN'~ALTER TABLE t DROP COLUMN x, a | dbo.t id z | ^^
      """)
  void sqlServerRenamesWithAProcedure(String script, String later, String expected) {
    String engine = "Microsoft SQL Server";
    assertThat(
            Told.renames(
                Migrations.of(script.replace('~', '\n')),
                snapshot(engine, "dbo.t id a"),
                snapshot(engine, later)))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(expected.split(" ", -1)).filter(s -> !s.isEmpty()).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      derby | RENAME COLUMN app.t.a TO z
      postgresql | ALTER TABLE ${flyway:defaultSchema}.t RENAME a TO z
      postgresql | \\set ON_ERROR_STOP on~ALTER TABLE t RENAME a TO z
      mysql | DELIMITER $$~ALTER TABLE t RENAME COLUMN a TO z$$~DELIMITER ;
      mysql | DELIMITER //~CREATE PROCEDURE p() BEGIN IF 1 THEN ALTER TABLE t CHANGE a z INT; END IF; END //~DELIMITER ;~CALL p();
      bigquery | ALTER TABLE `project.app.t` RENAME COLUMN IF EXISTS a TO z
      """)
  void scriptsForOtherClientsAreRead(String engine, String script) {
    assertThat(
            Told.renames(
                Migrations.of(script.replace('~', '\n')),
                snapshot(engine, "app.t id a"),
                snapshot(engine, "app.t id z")))
        .containsExactly("t.a>z");
  }

  @Test
  void aBareNameHoldsForEachTenantThatRanTheScript() {
    Snapshot before = snapshot("postgresql", "one.t id a", "two.t id a", "late.t id a");
    Snapshot after = snapshot("postgresql", "one.t id z", "two.t id z", "late.t id a");
    assertThat(Told.renames(Migrations.of(rename("a", "z")), before, after))
        .containsExactly("t.a>z", "t.a>z");
  }

  @ParameterizedTest
  @CsvSource({"RENAME a TO z, app.t id z", "RENAME TO u, app.u id a"})
  void aRenameInAnUnknownSchemaWarnsIfItWouldExplainAChange(String action, String later) {
    Migrations scripts = Migrations.of("ALTER TABLE shop.t " + action);
    Snapshot after = snapshot("postgresql", later);
    Diff diff =
        scripts
            .declareOn(Differ.builder().guessRenames(false), BEFORE, after)
            .build()
            .diff(BEFORE, after);

    assertThat(diff.changes()).hasSize(2);
    assertThat(diff.warnings()).singleElement().asString().contains("shop", "matches nothing");
    assertThat(Told.renames(scripts, BEFORE, BEFORE)).isEmpty();
  }

  @Test
  void twoCopiesOfADatabaseMayNameTheirSchemasDifferently() {
    Snapshot staging = snapshot("postgresql", "staging.u id z");
    Differ.Builder differ = Differ.builder().guessRenames(false).mapSchema("app", "staging");
    Diff diff =
        Migrations.of(rename("a", "z") + "ALTER TABLE t RENAME TO u")
            .declareOn(differ, BEFORE, staging)
            .build()
            .diff(BEFORE, staging);
    assertThat(diff.changes())
        .extracting(change -> change.type().id())
        .containsExactly("table_renamed", "column_renamed");
    assertThat(diff.warnings()).isEmpty();
  }

  @Test
  void aRenameThatIsAlsoDeclaredByHandGivesNoWarning() {
    Snapshot after = snapshot("postgresql", "app.u id z");
    Differ.Builder differ = Differ.builder().renameTable("t", "u").renameColumn("t", "a", "z");
    Diff diff =
        Migrations.of(rename("a", "z") + "ALTER TABLE t RENAME TO u")
            .declareOn(differ, BEFORE, after)
            .build()
            .diff(BEFORE, after);
    assertThat(diff.changes()).hasSize(2);
    assertThat(diff.warnings()).isEmpty();
  }
}
