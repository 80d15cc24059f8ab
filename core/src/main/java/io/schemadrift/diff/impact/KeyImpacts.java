package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;

/** Whom a change of a constraint or an index breaks. */
public final class KeyImpacts {
  public static final Judgement RULE_ADDED =
      new Judgement(
          safe("a rule limits only what is written"),
          risky("rows that break the new rule are refused"));

  private static final Judgement ONLY_SPEED =
      Judgement.both(safe("a plain index affects only speed"));
  private static final Judgement KEY_REMOVED =
      new Judgement(
          risky("duplicates can now appear"),
          risky("upserts that rely on the key fail or duplicate rows"));
  private static final Judgement REFERENCE_REMOVED =
      new Judgement(
          risky("rows can now refer to nothing"),
          risky("bad references are accepted, and nothing cascades"));
  private static final Judgement CONDITION_REMOVED =
      new Judgement(
          risky("rows that the rule kept out can now appear"),
          safe("every old row is still accepted"));

  private KeyImpacts() {}

  public static Judgement added(Index index) {
    return index.isUnique() ? RULE_ADDED : ONLY_SPEED;
  }

  public static Judgement removed(Index index) {
    return index.isUnique() ? KEY_REMOVED : ONLY_SPEED;
  }

  public static Judgement removed(Constraint constraint) {
    return switch (constraint.kind()) {
      case PRIMARY_KEY, UNIQUE -> KEY_REMOVED;
      case FOREIGN_KEY -> REFERENCE_REMOVED;
      case CHECK, EXCLUSION -> CONDITION_REMOVED;
    };
  }
}
