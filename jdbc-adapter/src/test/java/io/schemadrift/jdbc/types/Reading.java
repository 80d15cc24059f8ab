package io.schemadrift.jdbc.types;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.duckdb.JsonNode;
import org.h2.api.Interval;

/**
 * A value as a driver gives it, without what depends only on its column's size: padding, and zeros
 * after a point. The number 5 and the text '5' are of different sorts, and so are not equal.
 *
 * @param exact the text, but for a binary fraction, of which it has every digit
 */
record Reading(String sort, String text, String exact, boolean isFloat) {
  private static final int UNSCALED_FROM = 8;

  private Reading(String sort, String text) {
    this(sort, text, text, false);
  }

  /** Whether this is what a reader expects who used to get {@code original}. */
  boolean keeps(Reading original) {

    return sort.equals(original.sort)
        && (exact.equals(original.exact) || (original.isFloat && text.equals(original.text)));
  }

  static Reading of(ResultSet row, int column) throws SQLException {
    String typeName = row.getMetaData().getColumnTypeName(column);
    if (typeName.matches("(?i)time(tz|_ns| with time zone)?")) {
      // MySQL's 838 hours fit no class of Java's.
      return new Reading("time", withoutZoneOrZeros(row.getString(column)));
    }
    if (typeName.equals("YEAR")) {
      return number(BigDecimal.valueOf(row.getInt(column)));
    }
    if (typeName.equals("VECTOR")) {
      return new Reading(typeName, HexFormat.of().formatHex(row.getBytes(column)));
    }
    Object value = row.getObject(column);
    if (value == null) {
      return new Reading("null", "");
    } else if (isTinyInt(value, row.getString(column))) {
      return number(BigDecimal.valueOf(row.getInt(column)));
    } else if (typeName.equals("BIGNUM")) {
      return number(new BigDecimal(row.getString(column)));
    } else if (value instanceof Float || value instanceof Double) {
      return ofFloat((Number) value, row.getMetaData().getScale(column));
    } else if (value instanceof Number) {
      return number(new BigDecimal(value.toString()));
    } else if (value instanceof String text && typeName.matches("BIT|INTERVAL|GEOMETRY.*")) {
      return new Reading(typeName.split("\\(", 2)[0], text);
    } else if (value instanceof String || value instanceof Clob || value instanceof JsonNode) {
      return new Reading("text", row.getString(column).stripTrailing());
    } else if (value instanceof byte[] || value instanceof Blob) {
      String hex = HexFormat.of().formatHex(row.getBytes(column));
      return new Reading(
          sortOfBytes(typeName),
          hex.replaceFirst(typeName.equals("BIT") ? "^(00)+" : "(00)+$", ""));
    } else if (value instanceof Array array) {
      return ofArray(array);
    } else if (value instanceof Interval interval) {
      return ofInterval(interval);

    } else if (value instanceof java.util.Date || value instanceof Temporal) {
      String text = withoutZoneOrZeros(row.getString(column).replace('T', ' '));
      return new Reading("day", text.replaceFirst(" 00:00(:00)?$", ""));
    }
    return new Reading(value.getClass().getSimpleName(), row.getString(column));
  }

  /** Drivers give bytes for much that is not binary. */
  private static String sortOfBytes(String typeName) {
    if (typeName.matches("GEOM.*|.*POINT")) {
      return "GEOMETRY";
    }
    return typeName.matches("BIT|JSON") ? typeName : "bytes";
  }

  private static boolean isTinyInt(Object value, String text) {
    return value instanceof Boolean && text.matches("-?\\d+");
  }

  private static Reading number(BigDecimal number) {
    return new Reading("number", number.stripTrailingZeros().toString());
  }

  /** MySQL rounds a {@code DOUBLE(8,2)} to its scale whenever it is read. */
  private static Reading ofFloat(Number value, int scale) {
    if (!Double.isFinite(value.doubleValue())) {
      return new Reading("number", value.toString());
    }
    String text = number(new BigDecimal(value.toString())).text;
    boolean scaled = scale > 0 && scale < UNSCALED_FROM;
    return new Reading(
        "number", text, scaled ? text : number(new BigDecimal(value.doubleValue())).text, true);
  }

  private static Reading ofArray(Array array) throws SQLException {
    List<String> elements = new ArrayList<>();
    for (Object element : (Object[]) array.getArray()) {
      elements.add(element instanceof Number ? element.toString() : "'" + element + "'");
    }
    return new Reading("array", elements.toString());
  }

  private static Reading ofInterval(Interval span) {
    long months = span.getYears() * 12 + span.getMonths();
    long minutes = (span.getDays() * 24 + span.getHours()) * 60 + span.getMinutes();
    long seconds = minutes * 60 + span.getSeconds();
    return new Reading("interval", months + " " + seconds + " " + span.getNanosOfSecond());
  }

  private static String withoutZoneOrZeros(String time) {
    return time.replaceFirst("(?<=:\\d\\d(\\.\\d{1,9})?)(Z|[+-][\\d:]+)$", "")
        .replaceFirst("\\.0+$|(?<=\\.\\d{1,9})0+$", "");
  }
}
