package io.schemadrift.diff.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;

class DanglingKeysTest {
  @Test
  void aKeyWhoseTargetWasDroppedMayNameItInAnotherCase() {
    Snapshot before = Snapshot.of(table("parent").build(), child("parent", "id"));

    assertThat(Differ.standard().diff(before, Snapshot.of(child("PARENT", "ID"))).changes())
        .extracting(Change::type)
        .containsExactly(ChangeType.TABLE_DROPPED);
  }

  @Test
  void aKeyThatMovesBetweenTwinsIsAChange() {
    Table lower = table("parent").build();
    Table upper = table("PARENT").build();
    Snapshot before = Snapshot.of(lower, upper, child("parent", "id"));
    Snapshot after = Snapshot.of(lower, upper, child("PARENT", "id"));

    assertThat(Differ.standard().diff(before, after).changes())
        .extracting(Change::type)
        .containsExactlyInAnyOrder(ChangeType.CONSTRAINT_REMOVED, ChangeType.CONSTRAINT_ADDED);
  }

  private static Table child(String target, String column) {
    return table("child")
        .constraint(
            Constraint.builder(Constraint.Kind.FOREIGN_KEY)
                .columns(List.of("id"))
                .references(TableName.of("main", target), List.of(column))
                .build())
        .build();
  }

  private static Table.Builder table(String name) {
    return Table.builder(TableName.of("main", name))
        .engine("sqlite")
        .column(Column.of("id", DataType.parse("int")));
  }
}
