package io.schemadrift.diff.wording;

import io.schemadrift.diff.Change;
import java.util.Optional;

/** The words in which every message owns up to a guess. */
public final class Guesses {
  private Guesses() {}

  /** Such as {@code a guess, 87% sure}. Empty for a change that is certain. */
  public static Optional<String> caveat(Change change) {
    double confidence = change.confidence().orElse(1);
    return confidence < 1
        ? Optional.of("a guess, " + Math.min(99, Math.round(confidence * 100)) + "% sure")
        : Optional.empty();
  }
}
