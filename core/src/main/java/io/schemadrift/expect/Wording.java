package io.schemadrift.expect;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.internal.Guesses;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.internal.Names;
import io.schemadrift.text.Printable;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Phrases that several messages share. */
final class Wording {
  private Wording() {}

  static String of(Nullability nullability) {
    return switch (nullability) {
      case NULLABLE -> "nullable";
      case REQUIRED -> "not null";
      case UNKNOWN -> "unknown";
    };
  }

  /** The change on one line. A guess says that it is one, lest someone act on it as a fact. */
  static String of(Change change) {
    return Printable.line(
        change + Guesses.caveat(change).map(text -> " (" + text + ")").orElse(""));
  }

  static String bracketed(Collection<String> names) {
    return "[" + String.join(", ", names) + "]";
  }

  /** A sentence that follows a failed lookup, or nothing if there is no candidate. */
  static String nearest(String name, Collection<String> candidates) {
    List<String> nearest = Names.nearest(name, candidates);
    return nearest.isEmpty() ? "" : ". Nearest: " + String.join(", ", nearest);
  }

  /** A heading, then each item as a point of a list. */
  static String list(String heading, Collection<String> items) {
    return items.stream()
        .map(item -> "\n  - " + item.replaceAll("\n(?=[^\n])", "\n    "))
        .collect(Collectors.joining("", heading + ":", ""));
  }
}
