package io.schemadrift.diff.impact;

import io.schemadrift.diff.Impact;
import java.io.Serializable;

/** A change's impact on one audience, and why. */
public record Verdict(Impact impact, String reason) implements Serializable {
  static Verdict safe(String reason) {
    return new Verdict(Impact.SAFE, reason);
  }

  static Verdict risky(String reason) {
    return new Verdict(Impact.RISKY, reason);
  }

  static Verdict breaking(String reason) {
    return new Verdict(Impact.BREAKING, reason);
  }

  Verdict orWorse(Verdict other) {
    return impact.isAtLeast(other.impact) ? this : other;
  }
}
