package io.schemadrift.contracts.odcs;

import static io.schemadrift.expect.FieldType.ARRAY;
import static io.schemadrift.expect.FieldType.BINARY;
import static io.schemadrift.expect.FieldType.DATE;
import static io.schemadrift.expect.FieldType.INTEGRAL;
import static io.schemadrift.expect.FieldType.JSON;
import static io.schemadrift.expect.FieldType.OTHER;
import static io.schemadrift.expect.FieldType.STRING;
import static io.schemadrift.expect.FieldType.TIME;
import static io.schemadrift.expect.FieldType.TIMESTAMP;
import static io.schemadrift.expect.FieldType.UUID;

import io.schemadrift.contracts.draft.FieldDraft;
import io.schemadrift.contracts.draft.SqlTypes;
import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.FieldType;
import java.util.List;
import java.util.Map;

/**
 * Says what a logical type and its options ask of a column that has no physical type.
 *
 * @param dateIsAnyTime whether the version is 3.0, which has no types for times and timestamps
 */
record LogicalTypes(boolean dateIsAnyTime) {
  /** The formats of numbers that most engines have a type for. */
  private static final Map<String, String> WIDTHS =
      Map.of(
          "i16",
          "smallint",
          "i32",
          "integer",
          "i64",
          "bigint",
          "f32",
          "real",
          "f64",
          "double precision");

  void apply(FieldDraft field, Value type, Value options) {
    String name = type.word();
    Value format = options.get("format");
    switch (name) {
      case "" -> {}
      case "string" -> field.ofFamilies(ofString(format.word()));
      case "integer", "number" -> {
        if (WIDTHS.containsKey(format.word())) {
          field.ofType(WIDTHS.get(format.word()));
        } else {
          field.ofFamilies(name.equals("integer") ? List.of(INTEGRAL) : SqlTypes.NUMBER);
        }
      }
      case "date" -> field.ofFamilies(ofDate(format.text().orElse("")));
      case "time", "timestamp" -> {
        Value zoned = options.get("timezone");
        if (zoned.isAbsent()) {
          field.ofFamilies(List.of(name.equals("time") ? TIME : TIMESTAMP));
        } else {
          field.ofType(name + (zoned.flag(false) ? " with time zone" : ""));
        }
      }
      case "array" -> field.ofFamilies(List.of(ARRAY, JSON));
      case "vector" -> field.ofFamilies(List.of(ARRAY, OTHER));
      // The standard's other names are SQL's too, and so are those that people write against it.
      default -> field.ofType(type.requiredText());
    }
  }

  private static List<FieldType> ofString(String format) {
    return switch (format) {
      case "binary", "byte" -> List.of(STRING, BINARY);
      default -> List.of(STRING, UUID);
    };
  }

  private List<FieldType> ofDate(String format) {
    boolean hasDay = format.matches("(?s).*(yy|YY|uuuu|dd|DD).*");
    if (format.matches("(?s).*(HH|hh).*")) {
      return List.of(hasDay ? TIMESTAMP : TIME);
    }
    return hasDay || !dateIsAnyTime ? List.of(DATE) : List.of(DATE, TIMESTAMP, TIME);
  }
}
