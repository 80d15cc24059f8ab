package io.schemadrift.sql.confine;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The databases that scripts create or enter. The scratch database stands in for one of them. */
final class DatabaseNames {
  private static final Pattern FILLS =
      Outline.starts(
          "(create|alter)(?! (or replace )?(database|schema) )|rename|insert|update|delete");

  private final Set<String> declared = new HashSet<>();
  private @Nullable String current;
  private @Nullable String meant;
  private @Nullable String filled;
  private @Nullable String second;

  void declare(String name) {
    declared.add(name);
  }

  boolean isDeclared(String name) {
    return declared.contains(name);
  }

  void enter(String name) {
    declare(name);
    current = name;
  }

  /** The statement at hand names this database, whichever is the current one. */
  void mention(String name) {
    second = meant != null && !meant.equals(name) ? meant : second;
    meant = name;
  }

  /** Notes a statement that is about to run, and says why it must not. */
  Optional<String> fill(Outline statement) {
    String name = meant != null ? meant : current;
    boolean fills =
        meant != null || statement.is(FILLS) || (filled != null && statement.isAt(0, "drop"));
    meant = null;
    if (name == null || !fills) {
      return Optional.empty();
    }
    String other = second != null ? second : filled;
    filled = name;
    return other == null || other.equals(name)
        ? Optional.empty()
        : Optional.of(
            "The scripts work in two databases, %s and %s, but a source is one. Give those of one"
                .formatted(other, name));
  }

  Optional<String> filled() {
    return Optional.ofNullable(filled);
  }
}
