package io.schemadrift.formats.mapping;

import io.schemadrift.json.tree.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Names the field that holds a value, which is easier to find than its number. */
public final class FieldPath {
  private FieldPath() {}

  /** Such as {@code field address.zip}, or empty for a value outside any field. */
  public static Optional<String> of(Node value) {
    Deque<String> names = new ArrayDeque<>();
    for (Node at = value; at != null; at = at.parent().orElse(null)) {
      if (at.isItemOf("fields")) {
        at.find("name").filter(Node::isString).ifPresent(name -> names.addFirst(name.string()));
      }
    }
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of("field " + Node.shortened(String.join(".", names)));
  }
}
