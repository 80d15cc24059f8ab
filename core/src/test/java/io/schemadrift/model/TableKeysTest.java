package io.schemadrift.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.json.SchemaJson;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableKeysTest {
  private static Table.Builder orders() {
    return Table.builder(TableName.of("app", "orders"))
        .column(Column.of("id", DataType.parse("int")));
  }

  @Test
  void aKeyOnAColumnThatIsNotThereIsRefused() {
    assertThatThrownBy(orders().constraint(Constraint.primaryKey("idd"))::build)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("app.orders has primary key (idd), but no column idd. Nearest: id");
    assertThatThrownBy(orders().build().toBuilder().index(Index.on("id", "day"))::build)
        .hasMessageContaining("no column day");
  }

  @Test
  void aCopyMayLeaveOutAColumnThatHasAKey() {
    Table table = orders().constraint(Constraint.primaryKey("ID")).build();
    assertThat(table.toBuilder().columns(List.of()).index(Index.on("ID")).build().primaryKey())
        .isPresent();
  }

  @Test
  void aFileWithAKeyOnAHiddenColumnOpens() {
    Snapshot snapshot = Snapshot.of(orders().mayHideColumns().index(Index.on("row_end")).build());
    assertThat(SchemaJson.readSnapshot(SchemaJson.write(snapshot))).isEqualTo(snapshot);
  }

  @Test
  void addingAConstraintMakesItsKindKnown() {
    Table unread =
        orders()
            .constraints(List.of())
            .unknownConstraints(Constraint.Kind.CHECK)
            .unknownConstraints(Constraint.Kind.EXCLUSION)
            .build();
    Table checked = unread.toBuilder().constraint(Constraint.check("id > 0")).build();
    assertThat(checked.knowsConstraints(Constraint.Kind.CHECK)).isTrue();
    assertThat(checked.knowsConstraints(Constraint.Kind.EXCLUSION)).isFalse();
  }

  @Test
  void anExpressionThatIsGivenAsAColumnPasses() {
    assertThat(orders().index(Index.on("abs(id)")).build().indexes()).hasSize(1);
  }
}
