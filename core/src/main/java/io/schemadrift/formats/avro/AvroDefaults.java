package io.schemadrift.formats.avro;

import io.schemadrift.formats.mapping.FormatTypes;
import io.schemadrift.formats.mapping.SqlText;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.DataType;
import io.schemadrift.model.sql.Quotes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;

/** Writes an Avro default, which is given in its stored form, as the SQL literal that it means. */
final class AvroDefaults {
  private static final int LONGEST_DECIMAL = 100;

  private AvroDefaults() {}

  /** A default that does not suit its type is kept as it is: many schemas in use have one. */
  static String literal(Node value, DataType type) {
    try {
      if (value.isString()) {
        return ofString(value.text(), type);
      }
      return value.isNumber() ? ofNumber(value.text(), type) : SqlText.literal(value);
    } catch (NumberFormatException | ArithmeticException | DateTimeException unsuitable) {
      return SqlText.literal(value);
    }
  }

  private static String ofString(String text, DataType type) {
    // Bytes are written as the characters 0 to 255.
    if (text.chars().allMatch(c -> c <= 0xFF)) {
      byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
      if (type.kind() == DataType.Kind.BINARY) {
        return SqlText.bytes(HexFormat.of().withUpperCase().formatHex(bytes));
      }
      if (type.scale().isPresent() && bytes.length <= LONGEST_DECIMAL) {
        return new BigDecimal(new BigInteger(bytes), type.scale().getAsInt()).toString();
      }
    }
    return Quotes.string(text);
  }

  private static String ofNumber(String text, DataType type) {
    return switch (type.kind()) {
      case DATE -> Quotes.string(LocalDate.ofEpochDay(Long.parseLong(text)).toString());
      case TIME ->
          Quotes.string(
              LocalTime.ofNanoOfDay(elapsed(text, type).toNanos())
                  .format(DateTimeFormatter.ISO_LOCAL_TIME));
      case TIMESTAMP ->
          SqlText.timestamp(
              LocalDate.EPOCH
                      .atStartOfDay()
                      .plus(elapsed(text, type))
                      .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                  + (type.hasTimeZone() ? "Z" : ""));
      default -> SqlText.number(text);
    };
  }

  private static Duration elapsed(String count, DataType type) {
    ChronoUnit unit =
        switch (type.precision().orElseThrow()) {
          case FormatTypes.NANOSECONDS -> ChronoUnit.NANOS;
          case FormatTypes.MICROSECONDS -> ChronoUnit.MICROS;
          default -> ChronoUnit.MILLIS;
        };
    return Duration.of(Long.parseLong(count), unit);
  }
}
