package io.schemadrift.expect.fields;

import io.schemadrift.diff.types.DeclaredType;
import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.FieldType;
import io.schemadrift.model.DataType;

/** What a field asks of a column's type: a family, an exact type, or nothing. */
public record TypeDemand(ExpectedField field) {
  boolean asksNothing() {
    return field.type().isEmpty() && field.exactType().isEmpty();
  }

  boolean accepts(DataType actual) {
    return field.type().map(family -> family.accepts(actual)).orElse(true)
        && field.exactType().map(exact -> DeclaredType.matches(exact, actual)).orElse(true);
  }

  /** The family or the exact type in words, or nothing. */
  @Override
  public String toString() {
    return field
        .exactType()
        .map(DataType::spelling)
        .or(() -> field.type().map(FieldType::toString))
        .orElse("");
  }
}
