package io.schemadrift.diff.compare;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

class WaiverReachTest {
  private static final ChangeSelector TEXT = ChangeSelector.any().inTables("t").onColumns("text");
  private static final Snapshot BARE = database(table("t", "id int"));

  private static Table.Builder withText() {
    return table("t", "id int", "text text");
  }

  private static List<String> unwaived(ChangeSelector selector, Snapshot before, Snapshot after) {
    return Differ.builder().waive(selector, "agreed").build().diff(before, after).changes().stream()
        .filter(change -> change.waiver().filter("agreed"::equals).isEmpty())
        .map(Change::description)
        .toList();
  }

  @Test
  void whatWentWithAColumnIsWaivedWithIt() {
    Snapshot before =
        database(
            withText()
                .constraint(Constraint.unique("text"))
                .constraint(Constraint.unique("id", "text"))
                .constraint(Constraint.check("length(\"TEXT\") > 0"))
                .index(Index.builder().key(Index.Key.expression("lower(text)")).build())
                .index(Index.builder().column("id").predicate("text <> ''").build()));
    assertThat(unwaived(TEXT, before, BARE)).isEmpty();
    assertThat(unwaived(ChangeSelector.of(ChangeType.COLUMN_REMOVED), before, BARE)).isEmpty();
    assertThat(unwaived(ChangeSelector.any().onColumns("id"), before, BARE)).hasSize(6);
  }

  @Test
  void whatOnlyWentAtTheSameTimeIsNot() {
    Snapshot before =
        database(
            withText()
                .constraint(Constraint.unique("id"))
                .constraint(Constraint.check("id::text <> 'text'"))
                .constraint(Constraint.check("text(id) <> ''")));
    assertThat(unwaived(TEXT, before, BARE)).hasSize(3);
    Snapshot keyed = database(withText().constraint(Constraint.unique("text")));
    assertThat(unwaived(TEXT, keyed, database(table("t", "id int", "text text!"))))
        .containsExactly("unique (text) removed");
  }

  @Test
  void aForeignKeyGoesWithTheColumnOrTableThatItReferredTo() {
    Constraint key = Constraint.foreignKey(List.of("ref"), name("t"), List.of("text"));
    Snapshot before = database(withText(), table("u", "ref text").constraint(key));
    Table.Builder loose = table("u", "ref text");
    assertThat(unwaived(TEXT, before, database(table("t", "id int"), loose))).isEmpty();
    assertThat(unwaived(ChangeSelector.any().inTables("t"), before, database(loose))).isEmpty();
    assertThat(unwaived(TEXT, before, database(table("t", "text text"), loose))).hasSize(2);
  }

  @Test
  void aRuleThatCameWithAColumnIsWaivedUnlessItBindsAnOlderOne() {
    Snapshot after =
        database(
            withText()
                .constraint(Constraint.unique("text"))
                .constraint(Constraint.check("text <> ''"))
                .constraint(Constraint.check("text <> '' AND id > 0")));
    assertThat(unwaived(TEXT, BARE, after)).containsExactly("check text <> '' AND id > 0 added");
  }
}
