package io.schemadrift.diff.impact;

import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Constraint.Action;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrueReasonsTest {
  private static List<String> reasons(Diff diff, ChangeType type, Audience audience) {
    return diff.changes().stream()
        .filter(change -> change.type() == type)
        .map(change -> change.reasonFor(audience))
        .toList();
  }

  private static Table.Builder child(Action onDelete) {
    return table("t", "p int")
        .constraint(
            Constraint.builder(Constraint.Kind.FOREIGN_KEY)
                .columns(List.of("p"))
                .references(name("p"), List.of("id"))
                .onDelete(onDelete)
                .build());
  }

  @Test
  void aNameThatAnotherColumnTookReadsOtherData() {
    Diff diff =
        diff(
            table("t #1", "brief text #1", "body text #2"),
            table("t #1", "teaser text #1", "brief text #2"));

    assertThat(reasons(diff, ChangeType.COLUMN_RENAMED, Audience.READERS))
        .containsExactly(
            "statements that name brief now read another column's data",
            "statements that use the old name fail");
  }

  @Test
  void soDoesTheNameOfADroppedColumn() {
    Diff diff =
        diff(table("t #1", "label text #1", "label2 text #2"), table("t #1", "label text #2"));

    assertThat(reasons(diff, ChangeType.COLUMN_REMOVED, Audience.WRITERS))
        .containsExactly("statements that name label now write to another column");
  }

  @Test
  void aNewLetterCaseBreaksOnlyWhereCaseCounts() {
    Table.Builder before = table("t #1", "Price int #1");
    Table.Builder after = table("t #1", "price int #1");

    assertThat(impact(diff(before, after))).isEqualTo("BREAKING/BREAKING");
    assertThat(impact(diff(before, after.fact(Fact.COLUMNS_IGNORE_CASE, Fact.YES))))
        .isEqualTo("RISKY/SAFE");
  }

  @Test
  void aForeignKeyMadeAgainWithACascadeSaysThatDeletesRemoveRows() {
    Diff diff = diff(child(Action.NO_ACTION), child(Action.CASCADE));

    assertThat(diff.changes())
        .hasSize(2)
        .extracting(change -> change.reasonFor(Audience.WRITERS))
        .containsOnly("deleting a referenced row now deletes the child rows that refer to it too");
  }

  @Test
  void aDroppedForeignKeySpeaksOfTheActionThatItHad() {
    assertThat(
            reasons(
                diff(child(Action.RESTRICT), table("t", "p int")),
                ChangeType.CONSTRAINT_REMOVED,
                Audience.WRITERS))
        .containsExactly("bad references are accepted, and a referenced row can be deleted");
    assertThat(
            reasons(
                diff(child(Action.CASCADE), table("t", "p int")),
                ChangeType.CONSTRAINT_REMOVED,
                Audience.WRITERS))
        .singleElement()
        .asString()
        .endsWith("no longer touches the rows here");
  }

  @Test
  void aNarrowerCheckNamesAValueThatItRefuses() {
    Diff diff =
        diff(
            table("t", "s text").constraint(Constraint.check("s IN ('new', 'paid')")),
            table("t", "s text").constraint(Constraint.check("s = 'paid'")));

    assertThat(reasons(diff, ChangeType.CONSTRAINT_ADDED, Audience.WRITERS))
        .containsExactly("\"s\" = 'new' was allowed, and is now refused");
  }

  @Test
  void aColumnThatKeptItsPositionIsNotSaidToHaveLeftIt() {
    assertThat(
            diff(table("t", "a int", "b int", "c int"), table("t", "c int", "b int", "a int"))
                .changes())
        .extracting(Change::description)
        .containsExactly(
            "column c moved from position 3 to 1", "column a moved from position 1 to 3");
    assertThat(
            diff(
                    table("t", "a int", "b int", "c int", "d int", "e int"),
                    table("t", "d int", "e int", "c int", "a int", "b int"))
                .changes())
        .extracting(Change::description)
        .contains("column c moved between other columns, and kept position 3");
  }
}
