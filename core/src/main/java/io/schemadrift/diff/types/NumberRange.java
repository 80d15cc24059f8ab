package io.schemadrift.diff.types;

import static io.schemadrift.diff.types.TypeShift.Effect.NARROWED;
import static io.schemadrift.diff.types.TypeShift.Effect.RESPELLED;
import static io.schemadrift.diff.types.TypeShift.Effect.ROUNDED;
import static io.schemadrift.diff.types.TypeShift.Effect.WIDENED;

import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;

/** Compares the values that two numeric types hold. */
public final class NumberRange {
  private static final double DIGITS_PER_BIT = Math.log10(2);
  private static final int DOUBLE_MANTISSA = 53;
  private static final int USUAL_INTEGER_BITS = 32;

  private NumberRange() {}

  public static boolean isNumber(DataType type) {
    return type.kind() == Kind.INTEGER || type.kind() == Kind.DECIMAL || type.kind() == Kind.FLOAT;
  }

  static void compare(DataType before, DataType after, TypeShift shift) {
    shift.addIf(before.kind() != after.kind(), RESPELLED);
    shift.resize(before.isUnsigned() ? 0 : 1, after.isUnsigned() ? 0 : 1);
    boolean widthsKnown = before.precision().isPresent() && after.precision().isPresent();
    if (before.kind() == Kind.FLOAT && after.kind() == Kind.FLOAT) {
      if (widthsKnown) {
        shift.rescale(before.precision().getAsInt(), after.precision().getAsInt());
      }
      shift.rescale(fractionDigits(before), fractionDigits(after));
    } else if (after.kind() == Kind.FLOAT) {
      double exactDigits = after.precision().orElse(DOUBLE_MANTISSA) * DIGITS_PER_BIT;
      shift.add(WIDENED);
      roundIf(fractionDigits(before) > 0 || wholeDigits(before) > exactDigits, shift);
    } else if (before.kind() == Kind.FLOAT) {
      boolean unbounded = after.kind() == Kind.DECIMAL && after.precision().isEmpty();
      shift.addIf(unbounded, WIDENED);
      roundIf(!unbounded, shift);
    } else if (widthsKnown || before.kind() == Kind.DECIMAL || after.kind() == Kind.DECIMAL) {
      shift.resize(wholeDigits(before), wholeDigits(after));
      shift.rescale(fractionDigits(before), fractionDigits(after));
    }
  }

  private static void roundIf(boolean condition, TypeShift shift) {
    shift.addIf(condition, NARROWED);
    shift.addIf(condition, ROUNDED);
  }

  /** The logarithm of the greatest value. */
  private static double wholeDigits(DataType exact) {
    if (exact.kind() == Kind.INTEGER) {
      return (exact.precision().orElse(USUAL_INTEGER_BITS) - (exact.isUnsigned() ? 0 : 1))
          * DIGITS_PER_BIT;
    }
    return exact.precision().isPresent()
        ? (double) exact.precision().getAsInt() - exact.scale().orElse(0)
        : Double.POSITIVE_INFINITY;
  }

  private static double fractionDigits(DataType type) {
    if (type.scale().isPresent()) {
      return type.scale().getAsInt();
    }
    boolean whole =
        type.kind() == Kind.INTEGER
            || (type.kind() == Kind.DECIMAL && type.precision().isPresent());
    return whole ? 0 : Double.POSITIVE_INFINITY;
  }
}
