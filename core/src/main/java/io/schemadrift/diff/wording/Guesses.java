package io.schemadrift.diff.wording;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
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

  /** Such as {@code perhaps renamed to total or amount}, for a guess that fell short. */
  public static Optional<String> candidates(Change change) {
    boolean gone =
        change.type() == ChangeType.COLUMN_REMOVED || change.type() == ChangeType.TABLE_DROPPED;
    return change.renameCandidates().isEmpty()
        ? Optional.empty()
        : Optional.of(
            "perhaps renamed "
                + (gone ? "to " : "from ")
                + String.join(" or ", change.renameCandidates()));
  }

  /** The change's description, with what is uncertain about it in brackets. */
  public static String described(Change change) {
    return change.description()
        + caveat(change).or(() -> candidates(change)).map(doubt -> " (" + doubt + ")").orElse("");
  }
}
