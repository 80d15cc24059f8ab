package io.schemadrift.formats.jsonschema;

import io.schemadrift.json.tree.Node;
import java.util.EnumSet;
import java.util.Set;

/** The kinds of JSON value. A number is an integer or a fraction. */
public enum JsonType {
  NULL,
  BOOLEAN,
  INTEGER,
  FRACTION,
  STRING,
  ARRAY,
  OBJECT;

  static Set<JsonType> named(Node name) {
    return switch (name.string()) {
      case "null" -> EnumSet.of(NULL);
      case "boolean" -> EnumSet.of(BOOLEAN);
      case "integer" -> EnumSet.of(INTEGER);
      case "number" -> EnumSet.of(INTEGER, FRACTION);
      case "string" -> EnumSet.of(STRING);
      case "array" -> EnumSet.of(ARRAY);
      case "object" -> EnumSet.of(OBJECT);
      default -> throw name.unexpected("string, number, integer, boolean, object, array or null");
    };
  }

  static JsonType of(Node value) {
    return switch (value.json().getNodeType()) {
      case BOOLEAN -> BOOLEAN;
      case NUMBER -> value.json().canConvertToExactIntegral() ? INTEGER : FRACTION;
      case STRING -> STRING;
      case ARRAY -> ARRAY;
      case OBJECT -> OBJECT;
      default -> NULL;
    };
  }
}
