package io.schemadrift.formats.spark;

import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads the conditions that Delta keeps in the metadata of fields, as checks of the table. */
final class DeltaInvariants {
  private static final List<String> NESTED =
      List.of("type", "elementType", "keyType", "valueType", "sqlType");

  private DeltaInvariants() {}

  static List<Constraint> of(Node schema) {
    Set<String> conditions = new LinkedHashSet<>();
    collect(schema, conditions);
    return conditions.stream()
        .map(sql -> Constraint.check(sql).toBuilder().fact(Fact.INVARIANT, Fact.YES).build())
        .toList();
  }

  private static void collect(Node fieldOrType, Set<String> conditions) {
    fieldOrType
        .find("metadata")
        .flatMap(metadata -> metadata.find("delta.invariants"))
        .ifPresent(invariant -> conditions.add(condition(invariant)));
    fieldOrType.findItems("fields").forEach(field -> collect(field, conditions));
    for (String key : NESTED) {
      fieldOrType.find(key).filter(Node::isObject).ifPresent(type -> collect(type, conditions));
    }
  }

  /** The protocol wraps the SQL in JSON. Its earlier editions described the SQL alone. */
  private static String condition(Node invariant) {
    Node sql =
        invariant.string().strip().startsWith("{")
            ? JsonReader.within(Limits.JSON, invariant)
                .readAll()
                .get("expression")
                .get("expression")
            : invariant;
    if (sql.string().isBlank()) {
      throw sql.unexpected("a condition");
    }
    return sql.string();
  }
}
