package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.Inserts;
import io.schemadrift.diff.rules.PairChecks;
import io.schemadrift.diff.sql.DefaultValue;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Whom it breaks when a column needs a value, or gets one, in another way than before.
 *
 * @param nested whether it is a field, about which the table's checks are not asked
 */
public record ValueImpacts(TablePair tables, PairChecks checks, boolean nested) {
  static final Verdict SAME_READS = safe("stored values stay as they are");

  private static final Verdict SAME_WRITES = safe("every old value is still accepted");
  private static final Verdict NOTHING_NEW_TO_READ = safe("every value was possible before");
  private static final Verdict MAY_BE_LEFT_OUT = safe("inserts may leave it out");
  private static final Verdict OTHER_VALUE = risky("inserts that leave it out store another value");

  /** What a new column means for inserts that do not know it. */
  Verdict ofAdded(Column column) {
    if (tables.after().kind().isView() && !nested) {
      return safe("a view's new column asks nothing of inserts");
    } else if (Inserts.fillsItself(column)) {
      return MAY_BE_LEFT_OUT;
    } else if (refusesNullAfter(column)) {
      return breaking(
          column.defaultValue().isKnown()
              ? "it is required and has no default, so inserts that leave it out fail"
              : "it is required and no default is known, so inserts that leave it out fail");
    } else if (Inserts.mustName(column)) {
      return noLongerFilled(column);
    }
    return column.nullability() == Nullability.NULLABLE
        ? MAY_BE_LEFT_OUT
        : risky("it may be required, and no default is known");
  }

  public Judgement nullabilityChanged(Column before, Column after) {
    if (Inserts.nullability(after) == Nullability.NULLABLE) {
      return new Judgement(
          refusesNullAfter(after)
              ? safe("a check still refuses null")
              : risky("null can now appear"),
          SAME_WRITES);
    } else if (Inserts.nullability(before) == Nullability.REQUIRED) {
      return new Judgement(
          after.nullability() == Nullability.REQUIRED
              ? NOTHING_NEW_TO_READ
              : risky("older rows are no longer known to be free of null"),
          safe("null was already refused"));
    } else if (!nested && checks.before().refusesNull(before)) {
      return new Judgement(NOTHING_NEW_TO_READ, safe("a check already refused null"));
    }
    return new Judgement(
        NOTHING_NEW_TO_READ,
        replacesNull(after)
            ? risky("a null is replaced by its default, but can no longer be stored")
            : breaking("null is now refused"));
  }

  public Judgement defaultChanged(Column before, Column after) {
    Optional<DefaultValue> was = Inserts.defaultOf(before);
    if (!Inserts.fillsItself(after)
        && (was.isPresent() || after.facts().containsKey(Fact.NO_DEFAULT))) {
      return new Judgement(SAME_READS, noLongerFilled(after));
    } else if (!nested && checks.anyAfter() && checks.after().refusesDefault(after)) {
      return new Judgement(
          SAME_READS,
          breaking("a check refuses the new default, so inserts that leave it out fail"));
    } else if (was.isEmpty()) {
      return new Judgement(SAME_READS, MAY_BE_LEFT_OUT);
    }
    return new Judgement(
        SAME_READS,
        sameConstant(before, after)
            ? safe("inserts that leave it out store the same value")
            : OTHER_VALUE);
  }

  /** What a column's new type does besides, where the type decides the default. */
  public static Judgement withImplicitDefault(Judgement retyped, Column before, Column after) {
    String was = before.facts().get(Fact.IMPLICIT_DEFAULT);
    String is = after.facts().get(Fact.IMPLICIT_DEFAULT);
    if (was == null || was.equalsIgnoreCase(is) || (is == null && !Inserts.mustName(after))) {
      return retyped;
    }
    return retyped.orWorse(
        new Judgement(
            SAME_READS,
            is == null
                ? breaking(
                    "its type no longer gives it a default, so inserts that leave it out fail")
                : OTHER_VALUE));
  }

  /** For a column that started or stopped to replace a null that is written to it. */
  public Judgement nullHandlingChanged(Column after) {
    boolean refused = refusesNullAfter(after);
    if (after.facts().containsKey(Fact.DEFAULT_ON_NULL)) {
      return new Judgement(
          SAME_READS, refused ? SAME_WRITES : risky("a null that is written is now replaced"));
    }
    return new Judgement(
        SAME_READS,
        refused
            ? breaking("a null that is written is no longer replaced, so it is refused")
            : risky("a null that is written is now stored"));
  }

  public Judgement regenerated(Column before, Column after) {
    boolean computed = is(before, Generation::isComputed) || is(after, Generation::isComputed);
    Verdict readers = computed ? risky("its values are produced differently") : SAME_READS;
    if (is(after, Generation::refusesValues) && !is(before, Generation::refusesValues)) {
      return new Judgement(readers, breaking("inserts that name it are refused"));
    }
    if (Inserts.fillsItself(before) && !Inserts.fillsItself(after)) {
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

  private Verdict noLongerFilled(Column column) {
    if (refusesNullAfter(column)) {
      return breaking("it is required, so inserts that leave it out now fail");
    }
    return Inserts.mustName(column)
        ? breaking("not even null is its default, so inserts that leave it out fail")
        : risky("inserts that leave it out now store null");
  }

  private boolean refusesNullAfter(Column column) {
    return Inserts.refusesNull(column)
        || (!nested && checks.anyAfter() && checks.after().refusesNull(column));
  }

  private static boolean replacesNull(Column column) {
    return column.facts().containsKey(Fact.DEFAULT_ON_NULL) && Inserts.fillsItself(column);
  }

  private static boolean sameConstant(Column before, Column after) {
    Optional<String> was = Inserts.defaultOf(before).flatMap(DefaultValue::portable);
    return was.isPresent() && was.equals(Inserts.defaultOf(after).flatMap(DefaultValue::portable));
  }

  private static boolean is(Column column, Predicate<Generation> test) {
    return column.generation().value().filter(test).isPresent();
  }
}
