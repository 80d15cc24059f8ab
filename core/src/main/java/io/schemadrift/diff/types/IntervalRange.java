package io.schemadrift.diff.types;

import static io.schemadrift.diff.types.TypeShift.Effect.NARROWED;
import static io.schemadrift.diff.types.TypeShift.Effect.REINTERPRETED;
import static io.schemadrift.diff.types.TypeShift.Effect.WIDENED;

import io.schemadrift.model.DataType;
import io.schemadrift.model.TypeFact;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that an interval type holds, from a spelling such as {@code interval day(3) to
 * second(2)}.
 *
 * @param bounded see {@link TypeFact#BOUNDED_BY_FIRST_FIELD}
 */
record IntervalRange(Field first, Field last, int firstDigits, int secondDigits, boolean bounded) {
  private static final String FIELD = "(year|month|day|hour|minute|second)";
  private static final String DIGITS = "(?:\\((\\d{1,2})(?:,(\\d{1,2}))?\\))?";
  private static final Pattern SPELLING =
      Pattern.compile("interval ?" + FIELD + "?" + DIGITS + "(?: ?to " + FIELD + DIGITS + ")?");
  private static final int USUAL_FIRST_DIGITS = 2;
  private static final int USUAL_SECOND_DIGITS = 6;

  enum Field {
    YEAR(360 * 86_400),
    MONTH(30 * 86_400),
    DAY(86_400),
    HOUR(3_600),
    MINUTE(60),
    SECOND(1);

    private final int seconds;

    Field(int seconds) {
      this.seconds = seconds;
    }
  }

  static void compare(DataType before, DataType after, TypeShift shift) {
    IntervalRange was = of(before).orElse(null);
    IntervalRange is = of(after).orElse(null);
    if (was == null || is == null) {
      shift.addIf(!before.canonicalName().equals(after.canonicalName()), REINTERPRETED);
      return;
    }
    // The fields say what a bare '1' or '1:2' means.
    shift.addIf(was.first != is.first || was.last != is.last, REINTERPRETED);
    shift.rescale(-was.step(), -is.step());
    shift.resize(was.limit(), is.limit());
    if (was.bounded && is.bounded && was.countsMonths() != is.countsMonths()) {
      shift.add(NARROWED);
      shift.add(WIDENED);
    }
  }

  private static Optional<IntervalRange> of(DataType type) {
    Matcher parts = SPELLING.matcher(type.canonicalName());
    if (!parts.matches()) {
      return Optional.empty();
    }
    boolean bounded = type.facts().containsKey(TypeFact.BOUNDED_BY_FIRST_FIELD);
    Field first = field(parts.group(1), Field.YEAR);
    Field last = field(parts.group(4), field(parts.group(1), Field.SECOND));
    // Where the first field has no limit, a lone number is the digits of a second.
    int lone = bounded ? USUAL_SECOND_DIGITS : number(parts.group(2), USUAL_SECOND_DIGITS);
    int secondDigits =
        parts.group(4) == null
            ? number(parts.group(3), lone)
            : number(parts.group(5), USUAL_SECOND_DIGITS);
    return Optional.of(
        new IntervalRange(
            first, last, number(parts.group(2), USUAL_FIRST_DIGITS), secondDigits, bounded));
  }

  private static Field field(@Nullable String word, Field otherwise) {
    return word == null ? otherwise : Field.valueOf(word.toUpperCase(Locale.ROOT));
  }

  private static int number(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }

  /** The seconds between one value and the next. */
  private double step() {
    return last == Field.SECOND ? Math.pow(10, -secondDigits) : last.seconds;
  }

  private double limit() {
    return bounded ? Math.pow(10, firstDigits) * first.seconds : Double.POSITIVE_INFINITY;
  }

  private boolean countsMonths() {
    return first == Field.YEAR || first == Field.MONTH;
  }
}
