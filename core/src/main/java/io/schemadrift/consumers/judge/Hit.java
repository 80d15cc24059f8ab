package io.schemadrift.consumers.judge;

import io.schemadrift.diff.Impact;
import java.util.Comparator;

/** What a change does to a consumer, at which line and why. */
public record Hit(Cause cause, Impact impact, int line, String reason) {
  /** How the reason starts if a consumer is at risk only because it is not understood. */
  public static final String ONLY_MENTIONS = "it is not understood, and mentions ";

  static final Comparator<Hit> WORST_FIRST = Comparator.comparing(Hit::impact).reversed();

  /** Of two hits by one change, the worse, and else the one that came the shorter way. */
  Hit or(Hit other) {
    int order = WORST_FIRST.thenComparingInt(hit -> hit.cause.steps()).compare(this, other);
    return order <= 0 ? this : other;
  }
}
