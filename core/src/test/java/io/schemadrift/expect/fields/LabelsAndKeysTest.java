package io.schemadrift.expect.fields;

import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.ExpectedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.FieldType;
import io.schemadrift.expect.Violation;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

class LabelsAndKeysTest {
  private static final ExpectedField STATUS = required("s").withLabels(List.of("new", "paid"));

  private static List<String> against(ExpectedField field, String type) {
    return messages(ExpectedSchema.builder().field(field), table("t", "s " + type));
  }

  private static List<String> messages(ExpectedSchema.Builder contract, Table.Builder table) {
    return contract.build().violations(table.build()).stream().map(Violation::message).toList();
  }

  @Test
  void anEnumHasExactlyTheLabelsInAnyOrder() {
    assertThat(against(STATUS, "enum('paid','new')")).isEmpty();
    assertThat(against(STATUS, "enum('new','lost')"))
        .containsExactly(
            "The field [s] should be an enum with the labels [new, paid], but lacks [paid] and also has [lost]");
    assertThat(against(STATUS, "enum")).singleElement().asString().endsWith("which labels it has");
    assertThat(against(STATUS, "text")).singleElement().asString().endsWith("but is text");
  }

  @Test
  void besideTheStringFamilyPlainTextPassesToo() {
    ExpectedField field = STATUS.ofType(FieldType.STRING);
    assertThat(against(field, "text")).isEmpty();
    assertThat(against(field, "enum('new')")).hasSize(1);
    assertThat(against(field, "int")).hasSize(1);
    assertThatIllegalArgumentException().isThrownBy(() -> STATUS.ofType(FieldType.DATE));
    assertThatIllegalArgumentException().isThrownBy(() -> STATUS.withLabels(List.of("a", "a")));
  }

  @Test
  void textHasExactlyTheLength() {
    ExpectedField field = required("s").withMaxLength(20);
    assertThat(against(field, "varchar(20)")).isEmpty();
    assertThat(against(field, "varchar(19)"))
        .containsExactly("The field [s] should be text of length 20, but is varchar(19)");
    assertThat(against(field, "text")).hasSize(1);
    assertThat(against(field, "varbinary(20)")).hasSize(1);
  }

  @Test
  void anyKeyOnSomeOfTheColumnsMakesThemUnique() {
    ExpectedSchema.Builder contract = ExpectedSchema.builder().uniqueKey("A", "b");
    assertThat(messages(contract, abc().constraint(Constraint.unique("b", "a")))).isEmpty();
    assertThat(messages(contract, abc().constraint(Constraint.primaryKey("a")))).isEmpty();
    Index.Builder unique = Index.on("a", "b").toBuilder().unique(true);
    assertThat(messages(contract, abc().index(unique.build()))).isEmpty();

    assertThat(messages(contract, abc().constraint(Constraint.unique("a", "b", "c"))))
        .containsExactly("There should be a unique key on [A, b], but there is none");
    assertThat(messages(contract, abc().index(Index.on("a", "b")))).hasSize(1);
    assertThat(messages(contract, abc().index(unique.predicate("c > 0").build()))).hasSize(1);
  }

  private static Table.Builder abc() {
    return table("t", "a int", "b int", "c int");
  }
}
