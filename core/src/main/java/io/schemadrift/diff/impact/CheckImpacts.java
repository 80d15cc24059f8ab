package io.schemadrift.diff.impact;

import io.schemadrift.diff.rules.Checks;
import io.schemadrift.diff.rules.LostChecks;
import io.schemadrift.diff.rules.PairChecks;
import io.schemadrift.model.Constraint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whom a check breaks that came or went, by the rows that the table accepts before and after. */
final class CheckImpacts {
  private final PairChecks checks;
  private final List<Constraint> lost;
  private @Nullable LostChecks replaced;

  CheckImpacts(PairChecks checks, List<Constraint> lost) {
    this.checks = checks;
    this.lost = lost;
  }

  Judgement added(Constraint check) {
    Checks before = checks.before();
    Checks after = checks.after();
    if (before.cover(check, after)) {
      return KeyImpacts.NOTHING_NEW_REFUSED;
    }
    return after
        .newlyRequired(check, before)
        .map(column -> "null in " + column.name() + " is now refused")
        .or(
            () ->
                after
                    .newlyRefusedDefault(check, before)
                    .map(column -> "the default of " + column.name() + " is now refused"))
        .or(
            () ->
                replaced()
                    .refusedBy(check, after)
                    .map(value -> value + " was allowed, and is now refused"))
        .map(reason -> new Judgement(KeyImpacts.LIMITS_ONLY_WRITES, Verdict.breaking(reason)))
        .orElse(KeyImpacts.RULE_ADDED);
  }

  private LostChecks replaced() {
    if (replaced == null) {
      replaced = new LostChecks(checks.before(), lost);
    }
    return replaced;
  }

  Judgement removed(Constraint check) {
    return checks.after().cover(check, checks.before())
        ? new Judgement(
            Verdict.safe("the rules that remain keep the same rows out"),
            KeyImpacts.CONDITION_REMOVED.writers())
        : KeyImpacts.CONDITION_REMOVED;
  }
}
