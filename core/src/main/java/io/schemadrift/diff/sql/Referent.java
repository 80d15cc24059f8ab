package io.schemadrift.diff.sql;

import io.schemadrift.model.DataType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The column or table that a name stands for.
 *
 * @param name what the text may call it
 * @param key the same text on both sides, whatever each calls it
 * @param types a column's type, or both its types if it was retyped
 * @param knownAs the names that a column has on the two sides
 * @param laterFields the later name of each field inside a column
 */
public record Referent(
    String name,
    String key,
    List<DataType> types,
    Set<String> knownAs,
    Map<String, String> laterFields) {
  static Referent of(String name, String key) {
    return new Referent(name, key, List.of(), Set.of(), Map.of());
  }

  Referent as(String otherName, String otherKey) {
    return new Referent(otherName, otherKey, types, knownAs, laterFields);
  }

  /** For a name that stands for both, or for one that the engine's own rules choose. */
  Referent or(Referent other) {
    return key.equals(other.key) ? this : as(name, "<" + key + "|" + other.key + ">");
  }
}
