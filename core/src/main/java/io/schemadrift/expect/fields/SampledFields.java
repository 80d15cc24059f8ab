package io.schemadrift.expect.fields;

import io.schemadrift.diff.types.SampledValues;
import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.FieldType;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.inferred.Evidence;
import io.schemadrift.model.inferred.Evidence.Sign;
import io.schemadrift.model.inferred.KeyCount;
import java.util.Map;
import java.util.function.Predicate;

/** What a contract can ask of a field whose type was inferred: that its sample does not object. */
final class SampledFields {
  /** The widest type of each family that values of another inferred family can belong to. */
  private static final Map<FieldType, String> WIDEST =
      Map.of(
          FieldType.INTEGRAL, "decimal(1000,0)",
          FieldType.FRACTIONAL, "double",
          FieldType.STRING, "text",
          FieldType.BOOLEAN, "boolean",
          FieldType.DATE, "date",
          FieldType.TIMESTAMP, "timestamp",
          FieldType.UUID, "uuid",
          FieldType.JSON, "json",
          FieldType.MAP, "map<text,json>",
          FieldType.STRUCT, "struct");

  private SampledFields() {}

  /** Whether a type is inferred, and its sample may be of this family. */
  static boolean couldBe(DataType type, FieldType family) {
    if (!Evidence.isInferred(type)) {
      return false;
    }
    return Evidence.shows(type, Sign.EMPTY)
        || (family == FieldType.MAP && type.kind() == DataType.Kind.STRUCT)
        || (WIDEST.containsKey(family)
            && SampledValues.couldBe(type, DataType.parse(WIDEST.get(family))));
  }

  /** The nullability to hold against one that is demanded. A null in the sample settles it. */
  static Nullability nullability(TableField field, Nullability demanded) {
    DataType type = field.column().type();
    if (!Evidence.isInferred(type)) {
      return field.column().nullability();
    }
    return Evidence.shows(type, Sign.FILLED) ? demanded : Nullability.NULLABLE;
  }

  /** Whether a sample says nothing of this field, or of what is nested in it. */
  static boolean isEmpty(TableField field) {
    return Evidence.shows(field.column().type(), Sign.EMPTY);
  }

  /** What to ask of later samples: no more than this one makes likely. */
  static ExpectedField expected(String name, TableField field, Predicate<KeyCount> isRequired) {
    DataType type = field.column().type();
    boolean usual = KeyCount.of(field.column()).map(isRequired::test).orElse(true);
    ExpectedField expected = usual ? ExpectedField.required(name) : ExpectedField.optional(name);
    return Evidence.shows(type, Sign.EMPTY) ? expected : expected.ofType(familyOf(type));
  }

  /** A sample with no fraction or no time of day does not show that later ones have none. */
  static FieldType familyOf(DataType type) {
    FieldType family = FieldType.of(type);
    if (!Evidence.isInferred(type)) {
      return family;
    }
    return switch (family) {
      case INTEGRAL -> FieldType.FRACTIONAL;
      case DATE -> FieldType.TIMESTAMP;
      default -> family;
    };
  }
}
