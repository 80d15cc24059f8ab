package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.Checks;
import io.schemadrift.diff.sql.DefaultValue;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import java.util.function.Predicate;

/** Whom it breaks when a column needs a value, or gets one, in another way than before. */
public final class ValueImpacts {
  private static final Verdict SAME_READS = safe("stored values stay as they are");
  private static final Verdict SAME_WRITES = safe("every old value is still accepted");
  private static final Verdict NOTHING_NEW_TO_READ = safe("every value was possible before");

  private ValueImpacts() {}

  /** What a new column means for inserts that do not know it. */
  static Verdict ofAdded(Column column) {
    boolean refusesNull =
        column.nullability() == Nullability.REQUIRED || Checks.refusesNull(column.type());
    if (fillsItself(column) || (column.nullability() == Nullability.NULLABLE && !refusesNull)) {
      return safe("inserts may leave it out");
    }
    if (!refusesNull) {
      return risky("it may be required, and no default is known");
    }
    return breaking(
        column.defaultValue().isKnown()
            ? "it is required and has no default, so inserts that leave it out fail"
            : "it is required and no default is known, so inserts that leave it out fail");
  }

  /** For a column of the table itself, whose checks may refuse null just as NOT NULL does. */
  public static Judgement nullabilityChanged(Column before, Column after, TablePair tables) {
    if (after.nullability() == Nullability.NULLABLE) {
      return Checks.after(tables).refusesNull(after)
          ? new Judgement(safe("a check still refuses null"), SAME_WRITES)
          : nullabilityChanged(after);
    }
    return Checks.before(tables).refusesNull(before)
        ? new Judgement(NOTHING_NEW_TO_READ, safe("a check already refused null"))
        : nullabilityChanged(after);
  }

  public static Judgement nullabilityChanged(Column after) {
    return after.nullability() == Nullability.NULLABLE
        ? new Judgement(risky("null can now appear"), SAME_WRITES)
        : new Judgement(NOTHING_NEW_TO_READ, breaking("null is now refused"));
  }

  public static Judgement defaultChanged(Column before, Column after) {
    if (DefaultValue.of(before).isEmpty()) {
      return new Judgement(SAME_READS, safe("inserts may leave it out"));
    }
    return new Judgement(
        SAME_READS,
        fillsItself(after)
            ? risky("inserts that leave it out store another value")
            : noLongerFilled(after));
  }

  public static Judgement regenerated(Column before, Column after) {
    boolean computed = is(before, Generation::isComputed) || is(after, Generation::isComputed);
    Verdict readers = computed ? risky("its values are produced differently") : SAME_READS;
    if (is(after, Generation::refusesValues) && !is(before, Generation::refusesValues)) {
      return new Judgement(readers, breaking("inserts that name it are refused"));
    }
    if (fillsItself(before) && !fillsItself(after)) {
      return new Judgement(readers, noLongerFilled(after));
    }
    boolean stampsUpdates =
        is(before, g -> !g.suppliesValues()) || is(after, g -> !g.suppliesValues());
    return new Judgement(
        readers,
        stampsUpdates
            ? risky("updates leave another value in it")
            : safe("every old insert is still accepted"));
  }

  private static Verdict noLongerFilled(Column column) {
    return column.nullability() == Nullability.REQUIRED || Checks.refusesNull(column.type())
        ? breaking("it is required, so inserts that leave it out now fail")
        : risky("inserts that leave it out now store null");
  }

  private static boolean fillsItself(Column column) {
    return DefaultValue.of(column).isPresent() || is(column, Generation::suppliesValues);
  }

  private static boolean is(Column column, Predicate<Generation> test) {
    return column.generation().value().filter(test).isPresent();
  }
}
