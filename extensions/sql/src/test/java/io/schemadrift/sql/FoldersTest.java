package io.schemadrift.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Unresolved;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FoldersTest {
  @TempDir Path folder;
  private Story story;

  @BeforeEach
  void dropAColumn() throws SQLException {
    story =
        Story.of(
            "CREATE TABLE orders (id int, note text); CREATE TABLE notes (id int); CREATE SCHEMA old; CREATE TABLE old.orders (note text)",
            "ALTER TABLE orders DROP note");
  }

  private Consumers read(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
    return story.consumers().folder(folder).build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eachStatementIsAConsumerWithItsLine(String lineEnd) throws IOException {
    String text =
        """
        \uFEFF-- a title; with a semicolon
        \\set ON_ERROR_STOP on
        BEGIN;
        SELECT id, ';' FROM orders;;
        SELECT id,



          note FROM orders
        GO
        COMMIT;
        """;
    Consumers consumers = read("daily/Report.SQL", text.replace("\n", lineEnd));

    assertThat(consumers.names()).containsExactly("daily/Report.SQL#1", "daily/Report.SQL#2");
    assertThat(consumers.unresolved()).isEmpty();
    assertThat(consumers.affectedBy(story.diff()))
        .singleElement()
        .satisfies(
            one ->
                assertThat(one.effects().get(0).location())
                    .contains(folder.resolve("daily/Report.SQL") + ":9"));
  }

  @Test
  void whatOneStatementCreatesAnotherReads() throws IOException {
    read("a.sql", "CREATE TEMP TABLE tmp AS SELECT 1 AS note; SELECT note FROM tmp");
    read("b.sql", "SELECT note FROM staged");
    Consumers consumers =
        read(
            "c.sql",
            "CREATE TEMP TABLE tmp AS SELECT * FROM orders; CREATE VIEW staged AS SELECT * FROM tmp");

    assertThat(consumers.unresolved()).isEmpty();
    assertThat(story.verdicts(story.consumers().folder(folder)))
        .containsExactly(
            "BREAKING b.sql via c.sql#1, c.sql#2", "RISKY c.sql#1", "RISKY c.sql#2 via c.sql#1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"USE old", "SET search_path TO old, main", "SET search_path = 'old'"})
  void aScriptMayChooseItsSchema(String choice) throws IOException {
    Consumers consumers =
        read("a.sql", "SELECT note FROM orders; " + choice + "; SELECT note FROM orders");
    assertThat(consumers.affectedBy(story.diff())).map(Affected::name).containsExactly("a.sql#1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          SELECT id FROM orders WHERE WHERE | the parser stops at 'WHERE'
          SELECT id FROM orders WHERE (id | it ends too early
          SELECT idd FROM orders | there is no column idd
          SELECT id FROM orders, notes | the name id is ambiguous
          SELECT 1 FROM orders, nowhere | there is no table nowhere
          COPY orders FROM 'a.csv' WHERE id > 0 | the parser stops at
          COPY (SELECT id FROM orders TO stdout | the parser stops at
          COPY orders () | the parser stops at
          CALL refresh('ORDERS') | it is neither a query nor a write
          SELECT id FROM {{ source('shop', 'orders') }}; SELECT 1 | it holds Jinja. Run `dbt compile`
          """)
  void whatIsNotUnderstoodIsListedOnceAndNeverSafe(String sql, String cause) throws IOException {
    read("other.sql", "SELECT id FROM notes WHERE WHERE");
    Consumers consumers = read("a.sql", "-- first line\n" + sql);

    assertThat(consumers.unresolved()).map(Unresolved::name).containsExactly("a.sql", "other.sql");
    assertThat(consumers.unresolved().get(0).cause()).contains(cause);
    assertThat(consumers.unresolved().get(0).location()).contains(folder.resolve("a.sql") + ":2");
    assertThat(story.verdicts(story.consumers().folder(folder))).containsExactly("RISKY a.sql");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET NOCOUNT ON\nUPDATE orders SET note = ''\nGO",
        "DROP TABLE IF EXISTS #t\nSELECT note INTO #t FROM orders",
        "USE old; RESET search_path; SELECT note FROM orders",
        "CREATE TEMP TABLE orders AS SELECT note FROM orders",
        "SET @a = (SELECT note FROM orders)",
        "\\copy (SELECT note FROM orders) TO 'a.csv'\n"
      })
  void noQueryIsLostAmongOtherStatements(String text) {
    assertThat(story.consumers().statement("old", text).build().affectedBy(story.diff()))
        .map(Affected::name)
        .containsExactly("old");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "old.orders AS SELECT * FROM orders",
        "old.copy AS SELECT * FROM orders, elsewhere"
      })
  void aTableThatAScriptRebuildsPassesChangesOn(String creation) {
    SqlConsumers.Builder consumers =
        story
            .consumers()
            .statement("make", "CREATE TABLE " + creation)
            .statement("read", "SELECT note FROM " + creation.split(" ", -1)[0]);
    assertThat(story.verdicts(consumers)).containsExactly("BREAKING read via make", "RISKY make");
  }

  @Test
  void aPathWithNothingToReadIsAnError() throws IOException {
    assertThatThrownBy(() -> story.consumers().folder(folder.resolve("typo")).build())
        .hasMessageContainingAll("typo", "no such file or folder");
    assertThatThrownBy(() -> story.consumers().folder(folder).build())
        .hasMessage("There is no .sql file in " + folder);
    Files.writeString(folder.resolve("a.sql"), "SELECT 1", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> story.consumers().folder(folder).build())
        .hasMessageContainingAll("a.sql", "UTF-8");
  }
}
