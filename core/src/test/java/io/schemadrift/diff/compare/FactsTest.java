package io.schemadrift.diff.compare;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FactsTest {
  private static Table.Builder view() {
    return table("v", "a int").kind(Table.Kind.VIEW).viewDefinition(Observed.of("select 1"));
  }

  private static Table.Builder with(Column.Builder column, Fact... read) {
    return table("t").column(column.build()).knows(read);
  }

  private static List<String> descriptions(Diff diff) {
    return diff.changes().stream().map(Change::description).toList();
  }

  /** A table that has the fact in every place that can hold one. */
  private static Table.Builder holding(Fact fact, String value) {
    Column.Builder counter =
        column("a int").generation(Generation.of(Generation.Kind.IDENTITY_ALWAYS));
    // A release that did not read this fact took such a column for required.
    counter.nullable(fact == Fact.NEW_NULLS_REFUSED && value != null);
    Table.Builder table =
        with(counter.fact(fact, value)).index(Index.on("a").toBuilder().fact(fact, value).build());
    return value == null ? table : table.fact(fact, value);
  }

  @ParameterizedTest
  @EnumSource(Fact.class)
  void whatOneSideDidNotReadIsNoChange(Fact fact) {
    assertThat(diff(holding(fact, null), holding(fact, "s.p")).changes()).isEmpty();
    assertThat(diff(holding(fact, "s.p"), holding(fact, null)).changes()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Fact.class)
  void aDefiningFactIsComparedWithinOneEngineOnly(Fact fact) {
    Table.Builder before = holding(fact, null).knows(fact);
    Table.Builder after = holding(fact, "s.p");

    if (fact.role() != Fact.Role.CONTEXT) {
      assertThat(diff(before, after).changes()).isNotEmpty();
      assertThat(after.build().fingerprint()).isNotEqualTo(before.build().fingerprint());
    }
    assertThat(diff(before, after.engine("another")).changes()).isEmpty();
  }

  @Test
  void aFactThatCanNoLongerBeReadIsAWarning() {
    Diff diff =
        diff(
            table("t").knows(Fact.NO_DEFAULT, Fact.KEY_CLAUSES),
            table("t").knows(Fact.KEY_CLAUSES));

    assertThat(diff.warnings())
        .map(Warning::message)
        .containsExactly("could not be read, so not compared: no default");
  }

  @Test
  void anOlderFileLearnsFromTheLaterSideWhetherAViewHasWriters() {
    Table.Builder after = view().columns(List.of()).fact(Fact.TAKES_WRITES, Fact.YES);

    assertThat(impact(diff(view(), after))).isEqualTo("BREAKING/BREAKING");
  }

  @Test
  void aTriggerAloneDoesNotRedefineAView() {
    assertThat(
            impact(
                diff(
                    view().fact(Fact.TAKES_WRITES, Fact.BY_TRIGGER),
                    view().knows(Fact.TAKES_WRITES))))
        .isEqualTo("none");
  }

  @Test
  void aChangeNamesTheFactsThatDiffer() {
    assertThat(
            descriptions(
                diff(
                    table("t").fact(Fact.REPLICA_IDENTITY, "full"),
                    table("t").knows(Fact.REPLICA_IDENTITY))))
        .containsExactly("option of the table changed: replica identity from full to default");
    assertThat(
            descriptions(
                diff(view().knows(Fact.CHECK_OPTION), view().fact(Fact.CHECK_OPTION, "local"))))
        .containsExactly("definition of the view changed: check option from none to local");
    assertThat(
            descriptions(
                diff(
                    view().knows(Fact.VIEW_ERROR),
                    view().fact(Fact.VIEW_ERROR, "no such table: t"))))
        .containsExactly("view no longer answers: no such table: t");
    assertThat(
            descriptions(
                diff(
                    with(column("a int"), Fact.NO_DEFAULT),
                    with(column("a int").fact(Fact.NO_DEFAULT, Fact.YES), Fact.NO_DEFAULT))))
        .containsExactly("column a changed default from none to none (not even null)");
    assertThat(
            descriptions(
                diff(holding(Fact.COUNTER_MAXIMUM, "9"), holding(Fact.COUNTER_MAXIMUM, "2"))))
        .containsExactly(
            "column a changed generation from identity always (counter maximum 9) to identity always (counter maximum 2)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          enum('new','paid','refunded') | : label refunded added
          enum('a b','new','c')         | : labels 'a b', c added and label paid removed
          enum('paid','new')            | " from enum('new','paid') to enum('paid','new')"
          """)
  void onlyTheLabelsThatCameOrWentAreNamed(String type, String words) {
    assertThat(descriptions(diff(table("t", "s enum('new','paid')"), table("t", "s " + type))))
        .containsExactly("column s changed type" + words);
  }

  @Test
  void aTableThatIsNoLongerListedIsNotDropped() {
    Diff diff =
        Differ.standard()
            .diff(
                database(table("t"), table("t1")),
                snapshot(table("t")).unlistedTable(name("t1")).build());

    assertThat(diff.changes()).isEmpty();
    assertThat(diff.warnings()).map(Warning::code).containsExactly(Warning.TABLE_UNLISTED);
  }

  @Test
  void anAliasIsARenameOnlyWhereGuessesAreAllowed() {
    Snapshot before = database(table("t", "z int"));
    Snapshot after =
        database(
            table("t", "z2 int")
                .column(
                    column("z int")
                        .generation(Generation.of(Generation.Kind.VIRTUAL, "z2"))
                        .build()));

    assertThat(facts(Differ.standard().diff(before, after)))
        .containsExactly("column_renamed t.z2", "column_added t.z");
    assertThat(facts(Differ.builder().guessRenames(false).build().diff(before, after)))
        .containsExactly("column_added t.z2", "column_generation_changed t.z");
  }

  @Test
  void aLoadMustNameWhatTheTargetCannotFill() {
    Table source = table("s", "id int").build();
    Table.Builder target = table("t", "id int");

    assertThat(
            LoadCheck.of(
                    source,
                    target
                        .column(column("e enum('a')!").fact(Fact.IMPLICIT_DEFAULT, "'a'").build())
                        .build())
                .problems())
        .isEmpty();
    assertThat(
            LoadCheck.of(
                    source,
                    target.column(column("c int").fact(Fact.NO_DEFAULT, Fact.YES).build()).build())
                .problems())
        .map(LoadProblem::kind)
        .containsExactly(LoadProblem.Kind.MISSING_COLUMN);
  }
}
