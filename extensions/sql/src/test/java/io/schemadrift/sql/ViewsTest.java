package io.schemadrift.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewsTest {
  private static final String LAYERS =
      """
      CREATE TABLE t (a int, b int, c int);
      CREATE VIEW every AS SELECT * FROM t;
      CREATE VIEW part (x, y) AS SELECT a, b FROM every WHERE a > 0""";

  private static SqlConsumers.Builder readers(Story story) {
    return story
        .consumers()
        .views()
        .statement("of x", "SELECT x FROM part")
        .statement("of y", "SELECT y FROM part")
        .statement("of c", "SELECT c FROM every");
  }

  @Test
  void aDroppedColumnPassesThroughAStarAndBreaksWhatNamesIt() throws SQLException {
    Story story = Story.of(LAYERS, "ALTER TABLE t DROP b");
    assertThat(story.verdicts(readers(story)))
        .containsExactly(
            "BREAKING main.part via main.every",
            "BREAKING of x via main.every, main.part",
            "BREAKING of y via main.every, main.part",
            "RISKY main.every");
  }

  @Test
  void aNewTypeReachesOnlyTheColumnsThatAreMadeFromIt() throws SQLException {
    Story story = Story.of(LAYERS, "ALTER TABLE t ALTER b TYPE bigint");
    assertThat(story.verdicts(readers(story)))
        .containsExactly(
            "RISKY main.every",
            "RISKY main.part via main.every",
            "RISKY of y via main.every, main.part");
  }

  @Test
  void aColumnOfAFilterReachesEveryReader() throws SQLException {
    Story story = Story.of(LAYERS, "ALTER TABLE t ALTER a TYPE bigint");
    assertThat(readers(story).build().affectedBy(story.diff()))
        .map(Affected::name)
        .containsExactly("main.every", "main.part", "of x", "of y");
  }

  @Test
  void aViewThatWasMendedWithTheChangeIsNotBroken() throws SQLException {
    Story story =
        Story.of(
            LAYERS,
            "ALTER TABLE t DROP b; CREATE OR REPLACE VIEW part (x, y) AS SELECT a, c FROM every");
    assertThat(story.verdicts(readers(story)))
        .containsExactly("RISKY main.every", "RISKY of x", "RISKY of y");
  }

  @ParameterizedTest
  @CsvSource({"jdbc:sqlite::memory:, 0", "jdbc:duckdb:, 2"})
  void theEngineSaysWhetherAViewFollowsARename(String url, int broken) throws SQLException {
    Story story =
        Story.on(
            url,
            "CREATE TABLE t (a int, name text); CREATE VIEW v AS SELECT name AS n FROM t",
            "ALTER TABLE t RENAME COLUMN name TO full_name");
    Consumers consumers = story.consumers().views().statement("q", "SELECT n FROM v").build();

    assertThat(consumers.unresolved()).isEmpty();
    assertThat(consumers.affectedBy(story.diff()))
        .hasSize(broken)
        .allMatch(one -> one.impact() == Impact.BREAKING);
  }

  @ParameterizedTest
  @CsvSource({"'t.promo, t.fare', t.promo", "'t.fare, t.promo', t.promo", "'fare, promo', promo"})
  void eachFailureIsLaidToTheChangeThatCausesIt(String columns, String missing) {
    String sql = "SELECT " + columns + " FROM s.t";
    Table.Builder table = Table.builder(TableName.of("s", "t")).column(number("id"));
    Snapshot after = Snapshot.of(table.build().toBuilder().column(number("gross")).build());
    Snapshot before =
        Snapshot.of(
            table.column(number("fare")).column(number("promo")).build(),
            view("v", "SELECT 1 AS a FROM (" + sql + ") q").toBuilder()
                .engine("postgresql")
                .build());
    Diff diff =
        Migrations.of("ALTER TABLE s.t RENAME fare TO gross")
            .declareOn(Differ.builder(), before, after)
            .build()
            .diff(before, after);
    Consumers consumers = SqlConsumers.builder(before).views().statement("q", sql).build();

    assertThat(consumers.affectedBy(diff))
        .flatMap(
            one ->
                one.effects().stream()
                    .map(
                        effect ->
                            one.name()
                                + ", "
                                + effect.change().type().name()
                                + ": "
                                + effect.reason())
                    .toList())
        .containsExactlyInAnyOrder(
            "s.v, COLUMN_REMOVED: there is no column " + missing,
            "q, COLUMN_REMOVED: there is no column " + missing,
            "q, COLUMN_RENAMED: there is no column " + missing.replace("promo", "fare"));
  }

  @Test
  void aViewKeepsItsColumnListWhenItsStarWidens() throws SQLException {
    Story story =
        Story.of(
            "CREATE TABLE t (a int, b int); CREATE VIEW v (x, y) AS SELECT * FROM t",
            "ALTER TABLE t ADD c int");
    assertThat(story.verdicts(story.consumers().views().statement("q", "SELECT y FROM v")))
        .containsExactly("RISKY main.v");
  }

  @Test
  void aDroppedViewBreaksOnlyItsReaders() throws SQLException {
    Story story = Story.of(LAYERS, "DROP VIEW part");
    assertThat(story.verdicts(readers(story))).containsExactly("BREAKING of x", "BREAKING of y");
  }

  @ParameterizedTest
  @CsvSource({
    "rpt.v, the table rpt.v is outside the scope [main.*]",
    "v, there is no table v in the scope [main.*]",
    "rpt.t, there is no table rpt.t in the scope [main.*]",
    "main.v, 'there is no table main.v, or more than one'",
    "raw.v, 'there is no table raw.v, or more than one'"
  })
  void aViewThatTheScopeHidesIsToldFromATypo(String name, String cause) throws SQLException {
    Story story = Story.of(LAYERS + "; CREATE SCHEMA rpt; CREATE VIEW rpt.v AS FROM t", "SELECT 1");
    SqlConsumers.Builder consumers =
        SqlConsumers.builder(story.before().restrict(Scope.include("main.*")))
            .mapSchema("main", "raw")
            .statement("q", "SELECT a FROM " + name);

    assertThat(consumers.build().unresolved()).map(Unresolved::cause).containsExactly(cause);
  }

  @ParameterizedTest
  @CsvSource({"*_tmp, false", "v, true", "rp?.*, true"})
  void anExclusionIsBlamedOnlyIfItFitsTheName(String exclusion, boolean blamed) {
    Snapshot snapshot = Snapshot.of().restrict(Scope.all().exclude(exclusion));

    assertThat(
            SqlConsumers.builder(snapshot).statement("q", "SELECT a FROM v").build().unresolved())
        .map(one -> one.cause().contains("in the scope"))
        .containsExactly(blamed);
  }

  @Test
  void aCycleEnds() {
    Table.Builder table = Table.builder(TableName.of("s", "t")).column(number("a"));
    Table first = view("v1", "SELECT v2.a FROM v2, t WHERE t.b > 0");
    Table second = view("v2", "SELECT a FROM v1");
    Snapshot after = Snapshot.of(table.build(), first, second);
    Snapshot before = Snapshot.of(table.column(number("b")).build(), first, second);
    Story story = new Story(before, Differ.standard().diff(before, after));

    assertThat(story.verdicts(story.consumers().views()))
        .containsExactlyInAnyOrder("BREAKING s.v1", "BREAKING s.v2 via s.v1");
  }

  @Test
  void aChainOfAnyLengthIsFollowed() {
    Snapshot.Builder schema =
        Snapshot.builder()
            .table(Table.builder(TableName.of("s", "v3000")).column(number("a")).build());
    for (int i = 0; i < 3000; i++) {
      schema.table(view("v" + i, "SELECT a FROM v" + (i + 1)));
    }
    Snapshot before = schema.build();
    Diff diff =
        Differ.standard()
            .diff(
                before.table("v3000"),
                before.table("v3000").toBuilder().columns(List.of()).build());

    assertThat(SqlConsumers.builder(before).views().build().affectedBy(diff))
        .hasSize(3000)
        .last()
        .satisfies(last -> assertThat(last.via()).hasSize(2999));
  }

  private static Column number(String name) {
    return Column.of(name, DataType.parse("int"));
  }

  private static Table view(String name, String sql) {
    return Table.builder(TableName.of("s", name))
        .kind(Table.Kind.VIEW)
        .column(number("a"))
        .viewDefinition(sql)
        .build();
  }
}
