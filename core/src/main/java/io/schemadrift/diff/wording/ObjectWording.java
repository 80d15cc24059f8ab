package io.schemadrift.diff.wording;

import io.schemadrift.diff.Change;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Says in a phrase how an object changed. The phrase goes into alerts, so it names a body, a
 * condition or an option and never quotes it: any of them may hold a secret.
 */
final class ObjectWording {
  private static final Set<ObjectAttribute> LISTED =
      EnumSet.of(
          ObjectAttribute.EVENTS,
          ObjectAttribute.ROLES,
          ObjectAttribute.LABELS,
          ObjectAttribute.FIELDS,
          ObjectAttribute.PRIVILEGES);

  private ObjectWording() {}

  static String describe(Change change) {
    SchemaObject is = change.object().orElseThrow();
    SchemaObject was = change.objectBefore().orElse(is);
    boolean grant = is.kind() == ObjectKind.GRANT;
    return switch (change.type()) {
      case OBJECT_CREATED -> is.displayName() + (grant ? " given" + granted(is) : " created");
      case OBJECT_DROPPED -> is.displayName() + (grant ? " revoked" + granted(is) : " dropped");
      case OBJECT_RENAMED ->
          is.displayName()
              + " renamed from "
              + (was.schema().equals(is.schema()) ? "" : was.schema() + ".")
              + was.name();
      default ->
          is.displayName()
              + " changed"
              + change.aspects().stream()
                  .map(aspect -> " " + aspect(aspect, was, is))
                  .collect(Collectors.joining(";", change.aspects().isEmpty() ? "" : ":", ""));
    };
  }

  private static String granted(SchemaObject grant) {
    List<String> all = grant.attributes().values().stream().flatMap(List::stream).toList();
    return all.isEmpty() ? "" : ": " + String.join(", ", all);
  }

  private static String aspect(String aspect, SchemaObject was, SchemaObject is) {
    return switch (aspect) {
      case "definition" -> is.kind() == ObjectKind.TYPE ? aspect : "body";
      case "signature" -> "signature, which was (" + was.signature().orElse("") + ")";
      default ->
          aspect.replace('_', ' ')
              + Arrays.stream(ObjectAttribute.values())
                  .filter(attribute -> attribute.id().equals(aspect))
                  .map(attribute -> values(attribute, was, is))
                  .collect(Collectors.joining());
    };
  }

  private static String values(ObjectAttribute attribute, SchemaObject was, SchemaObject is) {
    if (attribute.shape() == ObjectAttribute.Shape.WORD) {
      return " from %s to %s"
          .formatted(was.value(attribute).orElse("none"), is.value(attribute).orElse("none"));
    }
    if (!LISTED.contains(attribute)) {
      return "";
    }
    List<String> parts = new ArrayList<>();
    addMissing(parts, "gained ", is.values(attribute), was.values(attribute));
    addMissing(parts, "lost ", was.values(attribute), is.values(attribute));
    return parts.isEmpty() ? " reordered" : " " + String.join(" and ", parts);
  }

  private static void addMissing(
      List<String> parts, String verb, List<String> values, List<String> others) {
    Set<String> known = Set.copyOf(others);
    List<String> missing = values.stream().filter(value -> !known.contains(value)).toList();
    if (!missing.isEmpty()) {
      parts.add(verb + String.join(", ", missing));
    }
  }
}
