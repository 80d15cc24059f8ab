package io.schemadrift.diff.impact;

import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.SchemaObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What differs between two versions of an object.
 *
 * @param attributes those that differ
 */
public record ObjectEdit(
    SchemaObject before,
    SchemaObject after,
    boolean signature,
    boolean definition,
    Map<ObjectAttribute, Values> attributes,
    boolean comment) {

  /** The values of an attribute that went and came. There are none if only their order changed. */
  public record Values(List<String> lost, List<String> gained) {}

  /** This edit without some attributes, and perhaps without the comment. */
  public ObjectEdit without(Predicate<ObjectAttribute> leftOut, boolean noComment) {
    Map<ObjectAttribute, Values> kept = new LinkedHashMap<>(attributes);
    kept.keySet().removeIf(leftOut);
    return new ObjectEdit(before, after, signature, definition, kept, comment && !noComment);
  }

  /** The names of all that differs. */
  public List<String> aspects() {
    List<String> aspects = new ArrayList<>();
    if (signature) {
      aspects.add("signature");
    }
    if (definition) {
      aspects.add("definition");
    }
    attributes.keySet().forEach(attribute -> aspects.add(attribute.id()));
    if (comment) {
      aspects.add("comment");
    }
    return aspects;
  }
}
