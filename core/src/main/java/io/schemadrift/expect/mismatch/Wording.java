package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.names.Names;
import io.schemadrift.text.Printable;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Phrases that several messages share. */
public final class Wording {
  private Wording() {}

  public static String of(Nullability nullability) {
    return switch (nullability) {
      case NULLABLE -> "nullable";
      case REQUIRED -> "not null";
      case UNKNOWN -> "unknown";
    };
  }

  /** The change on one line. A guess says that it is one, lest someone act on it as a fact. */
  public static String of(Change change) {
    return Printable.line(
        change + Guesses.caveat(change).map(text -> " (" + text + ")").orElse(""));
  }

  public static String bracketed(Collection<String> names) {
    return "[" + String.join(", ", names) + "]";
  }

  /** A sentence that follows a failed lookup, or nothing if there is no candidate. */
  public static String nearest(String name, Collection<String> candidates) {
    List<String> nearest = Names.nearest(name, candidates);
    return nearest.isEmpty() ? "" : ". Nearest: " + String.join(", ", nearest);
  }

  /** A heading, then each item as a point of a list. */
  public static String list(String heading, Collection<String> items) {
    return items.stream()
        .map(item -> "\n  - " + item.replaceAll("\n(?=[^\n])", "\n    "))
        .collect(Collectors.joining("", heading + ":", ""));
  }
}
