package io.schemadrift.formats.avro;

import io.schemadrift.formats.mapping.FieldPath;
import io.schemadrift.json.tree.Node;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers the logical types of one schema that take no effect, for a warning. */
final class IgnoredLogicalTypes {
  private static final String KEY = "logicalType";
  private static final int SPELLED_OUT = 5;

  private final Set<Node> owners = new LinkedHashSet<>();

  /** Notes a type as it is written: a definition, or the use of a name. */
  void noteType(Node schema) {
    if (schema.has(KEY) && !AvroScalars.isLogical(schema)) {
      owners.add(schema);
    }
  }

  /** A logical type beside a field's name means nothing, though many writers put it there. */
  void noteField(Node field) {
    if (field.has(KEY) && !field.get("type").says(KEY, field.get(KEY).text())) {
      owners.add(field);
    }
  }

  @Nullable String message() {
    if (owners.isEmpty()) {
      return null;
    }
    int more = owners.size() - SPELLED_OUT;
    return owners.stream()
            .limit(SPELLED_OUT)
            .map(IgnoredLogicalTypes::describe)
            .collect(Collectors.joining("; "))
        + (more > 0 ? "; and so are " + more + " more" : "");
  }

  private static String describe(Node owner) {
    return "the logical type %s of %s is ignored, because %s"
        .formatted(
            Node.quote(owner.get(KEY).text()),
            FieldPath.of(owner).orElse("the schema"),
            owner.isItemOf("fields")
                ? "it stands on the field and not on its type"
                : "it is unknown, or not valid on this " + Node.shortened(AvroNames.kindOf(owner)));
  }
}
