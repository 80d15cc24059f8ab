package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.sql.DefaultValue;
import io.schemadrift.diff.types.TypeShift;
import io.schemadrift.diff.types.TypeShift.Effect;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import java.util.function.Predicate;

/** Whom a change of a column or a nested field breaks. */
public final class ColumnImpacts {
  public static final Judgement REMOVED = TableImpacts.GONE;
  public static final Judgement RENAMED = TableImpacts.RENAMED;
  public static final Judgement RECREATED =
      Judgement.both(risky("the name is the same, but the old values are gone"));
  public static final Judgement MOVED =
      Judgement.both(safe("only statements that rely on position notice"));
  public static final Judgement NOW_NULLABLE =
      new Judgement(risky("null can now appear"), safe("every old value is still accepted"));
  public static final Judgement NOW_REQUIRED =
      new Judgement(safe("every value was possible before"), breaking("null is now refused"));

  public static final Judgement BRANCH_ADDED =
      new Judgement(
          risky("the union can now hold another kind of value"),
          safe("every old value still fits"));

  private static final Verdict SAME_READS = safe("stored values stay as they are");

  private ColumnImpacts() {}

  public static Judgement added(Column column) {
    Verdict readers = safe("no query names it yet");
    if (column.nullability() == Nullability.NULLABLE || fillsItself(column)) {
      return new Judgement(readers, safe("inserts may leave it out"));
    }
    if (column.nullability() == Nullability.UNKNOWN) {
      return new Judgement(readers, risky("it may be required, and no default is known"));
    }
    return new Judgement(
        readers,
        breaking(
            column.defaultValue().isKnown()
                ? "it is required and has no default, so inserts that leave it out fail"
                : "it is required and no default is known, so inserts that leave it out fail"));
  }

  public static Judgement retyped(TypeShift shift) {
    if (shift.has(Effect.OTHER_FAMILY)) {
      return Judgement.both(breaking("its values are of another kind now"));
    }
    return new Judgement(readersOfRetyped(shift), writersOfRetyped(shift));
  }

  private static Verdict readersOfRetyped(TypeShift shift) {
    if (shift.has(Effect.ROUNDED)) {
      return risky("stored values may have been rounded");
    } else if (shift.has(Effect.WIDENED)) {
      return risky("new values may not fit the old type");
    } else if (shift.has(Effect.REINTERPRETED)) {
      return risky("values may sort, compare or convert differently");
    } else if (shift.has(Effect.NARROWED)) {
      return safe("every value fits the old type");
    }
    return risky("values may come back in another form");
  }

  private static Verdict writersOfRetyped(TypeShift shift) {
    if (shift.has(Effect.NARROWED)) {
      return breaking("values that fitted before may be refused or cut");
    }
    return shift.has(Effect.REINTERPRETED)
        ? risky("the same input may be stored or compared differently")
        : safe("every old value still fits");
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
    return column.nullability() == Nullability.REQUIRED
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
