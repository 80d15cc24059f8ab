package io.schemadrift.diff.impact;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.Checks;
import io.schemadrift.model.Constraint;
import java.util.List;

/** Whom a check breaks that came or went, by the rows that the table accepts before and after. */
record CheckImpacts(Checks before, Checks after) {
  CheckImpacts(TablePair pair) {
    this(Checks.before(pair), Checks.after(pair));
  }

  Judgement added(Constraint check, List<Constraint> lost) {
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
                after
                    .newlyRefused(check, before, lost)
                    .map(value -> value + " was allowed, and is now refused"))
        .map(reason -> new Judgement(KeyImpacts.LIMITS_ONLY_WRITES, Verdict.breaking(reason)))
        .orElse(KeyImpacts.RULE_ADDED);
  }

  Judgement removed(Constraint check) {
    return after.cover(check, before)
        ? new Judgement(
            Verdict.safe("the rules that remain keep the same rows out"),
            KeyImpacts.CONDITION_REMOVED.writers())
        : KeyImpacts.CONDITION_REMOVED;
  }
}
