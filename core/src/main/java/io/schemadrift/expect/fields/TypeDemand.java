package io.schemadrift.expect.fields;

import io.schemadrift.diff.types.DeclaredType;
import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.FieldType;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import java.util.Set;
import java.util.regex.Pattern;

/** What a field asks of a column's type: a family or an exact type, labels, a length. */
public record TypeDemand(ExpectedField field) {
  private static final Pattern SIZED_TEXT =
      Pattern.compile("(?i)\\b(n?(var)?char(acter)?(\\s+varying)?|bpchar)\\s*\\(\\s*\\d+\\s*\\)");

  /** What is left to ask of an engine that takes a length for text, and forgets it. */
  TypeDemand withoutLengths() {
    ExpectedField plain = ExpectedField.required(field.name());
    String exact = field.exactType().map(DataType::spelling).orElse("");
    if (SIZED_TEXT.matcher(exact).find()) {
      plain = plain.ofExactType(SIZED_TEXT.matcher(exact).replaceAll("varchar"));
    } else if (field.maxLength().isEmpty()) {
      return this;
    } else if (!exact.isEmpty()) {
      plain = plain.ofExactType(exact);
    } else if (field.labels().isEmpty() || !field.types().isEmpty()) {
      plain = plain.ofType(FieldType.STRING);
    }
    return new TypeDemand(field.labels().isEmpty() ? plain : plain.withLabels(field.labels()));
  }

  boolean asksNothing() {
    return field.type().isEmpty()
        && field.exactType().isEmpty()
        && field.labels().isEmpty()
        && field.maxLength().isEmpty();
  }

  /** Whether the type has the labels. A sample of text cannot show that it has not. */
  boolean acceptsLabels(DataType actual) {
    if (field.labels().isEmpty() || SampledFields.couldBe(actual, FieldType.STRING)) {
      return true;
    }
    return hasLabels(actual)
        ? Set.copyOf(actual.labels()).equals(Set.copyOf(field.labels()))
        : field.type().isPresent() && FieldType.STRING.accepts(actual);
  }

  /** Whether the field is met by a type whose parts the catalog does not show. */
  boolean isMetAsAWhole(DataType actual) {
    FieldType family = FieldType.of(actual);
    return field.types().size() > 1
        && field.types().contains(family)
        && (family == FieldType.JSON || family == FieldType.MAP);
  }

  static boolean hasLabels(DataType type) {
    return type.kind() == DataType.Kind.ENUM || type.kind() == DataType.Kind.SET;
  }

  /** Whether the type has the length. Neither a sample nor the enum that is asked for has one. */
  boolean acceptsLength(DataType actual) {
    return field.maxLength().isEmpty()
        || SampledFields.couldBe(actual, FieldType.STRING)
        || (hasLabels(actual) && !field.labels().isEmpty())
        || (actual.kind() == DataType.Kind.TEXT
            && actual.length().orElse(-1) == field.maxLength().getAsInt());
  }

  /** A contract that the first release wrote has a type as the driver spells it. */
  boolean accepts(Column column) {
    String reported = column.facts().get(Fact.DRIVER_TYPE);
    return accepts(column.type())
        || field
            .exactType()
            .filter(exact -> exact.spelling().equalsIgnoreCase(reported))
            .isPresent();
  }

  boolean accepts(DataType actual) {
    return (field.types().isEmpty()
            || field.types().stream()
                .anyMatch(
                    family -> family.accepts(actual) || SampledFields.couldBe(actual, family)))
        && field.exactType().map(exact -> DeclaredType.matches(exact, actual)).orElse(true);
  }

  /** All that it asks, in words. */
  @Override
  public String toString() {
    String length = field.maxLength().isEmpty() ? "" : " of length " + field.maxLength().getAsInt();
    String labels = field.labels().isEmpty() ? "" : " with the labels " + field.labels();
    String implied = labels.isEmpty() ? (length.isEmpty() ? "" : "text") : "an enum";
    return (type().isEmpty() ? implied : type()) + length + labels;
  }

  /** The family or the exact type in words, or nothing. */
  String type() {
    return field
        .exactType()
        .map(DataType::spelling)
        .orElseGet(
            () -> String.join(" or ", field.types().stream().map(FieldType::toString).toList()));
  }
}
