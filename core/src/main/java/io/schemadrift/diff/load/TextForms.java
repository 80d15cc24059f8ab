package io.schemadrift.diff.load;

import io.schemadrift.diff.types.NumberRange;
import io.schemadrift.diff.types.Relatives;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.model.DataType;
import io.schemadrift.model.TypeFact;
import java.util.Optional;
import java.util.UUID;

/** The text that a value of another family is written as, with nothing lost. */
public final class TextForms {
  private static final int UUID_LENGTH = 36;
  private static final int LONGEST_REAL = "-1.17549435E-38".length();
  private static final int LONGEST_DOUBLE = "-2.2250738585072014E-308".length();
  private static final int BITS_OF_REAL = 24;

  private TextForms() {}

  /** The narrowest text type that holds every value's text. Empty if values have no such form. */
  public static Optional<DataType> of(DataType declared) {
    DataType type = Relatives.resolved(declared);
    return switch (type.kind()) {
      case BOOLEAN -> ascii("false".length());
      case INTEGER, DECIMAL -> exactNumber(NumberRange.asDecimal(type));
      case FLOAT ->
          ascii(
              type.precision().orElse(Integer.MAX_VALUE) <= BITS_OF_REAL
                  ? LONGEST_REAL
                  : LONGEST_DOUBLE);
      case DATE -> ascii("2000-01-01".length());
      case TIME ->
          clock(type.facts().containsKey(TypeFact.RANGE) ? "-800:00:00" : "00:00:00", type);
      case TIMESTAMP -> clock("2000-01-01 00:00:00", type);
      case UUID -> ascii(UUID_LENGTH);
      case BIT -> type.length().isPresent() ? ascii(type.length().getAsLong()) : anyAscii();
      case INTERVAL -> anyAscii();
      case JSON, XML -> Optional.of(DataType.parse("text"));
      case OTHER ->
          Optional.of(DataType.parse("text"))
              .filter(text -> type.facts().containsKey(TypeFact.HAS_TEXT_FORM));
      default -> Optional.empty();
    };
  }

  private static Optional<DataType> exactNumber(DataType decimal) {
    if (decimal.precision().isEmpty()) {
      return anyAscii();
    }
    int scale = decimal.scale().orElse(0);
    long whole = Math.max(1, decimal.precision().getAsInt() - scale);
    return ascii((decimal.isUnsigned() ? 0 : 1) + whole + fraction(scale));
  }

  private static Optional<DataType> clock(String wholeSeconds, DataType type) {
    int zone = type.hasTimeZone() ? "+00:00".length() : 0;
    return ascii(wholeSeconds.length() + fraction(TypeComparison.secondDigits(type)) + zone);
  }

  private static long fraction(long digits) {
    return digits > 0 ? 1 + digits : 0;
  }

  private static Optional<DataType> ascii(long length) {
    return anyAscii().map(text -> text.toBuilder().length(length).build());
  }

  private static Optional<DataType> anyAscii() {
    return Optional.of(DataType.builder("text").fact(TypeFact.REPERTOIRE, "ascii").build());
  }
}
