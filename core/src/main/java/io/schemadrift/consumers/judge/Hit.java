package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.Use;
import io.schemadrift.diff.Impact;

/** An effect that one use of a consumer feels. */
record Hit(Effect effect, Use use, Impact impact, String reason) {
  Hit as(Impact otherImpact, String otherReason) {
    return new Hit(effect, use, otherImpact, otherReason);
  }
}
