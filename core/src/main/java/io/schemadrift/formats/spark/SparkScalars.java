package io.schemadrift.formats.spark;

import io.schemadrift.formats.mapping.FormatTypes;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the names that Spark gives its scalar types. */
final class SparkScalars {
  private static final Pattern NAME = Pattern.compile("\\w*");
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\s*+\\(\\s*+(\\d{1,9})\\s*+(?:,\\s*+(-?\\d{1,9})\\s*+)?\\)");
  private static final Pattern TEXT =
      Pattern.compile(
          "(?:string|(char|varchar)\\s*+\\(\\s*+(\\d{1,10})\\s*+\\))(?:\\s++collate\\s++(\\w++))?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern WITH_DIGITS = Pattern.compile("\\w++(?:\\(\\s*+(\\d)\\s*+\\))?");

  private SparkScalars() {}

  static DataType read(Node json) {
    String spelling = Limits.typeName(json);
    String lower = spelling.toLowerCase(Locale.ROOT);
    Matcher name = NAME.matcher(lower);
    return switch (name.lookingAt() ? name.group() : "") {
      case "decimal" -> decimal(json, lower);
      case "string", "char", "varchar" -> text(json, spelling);
      case "time" -> FormatTypes.time(lower, secondDigits(json, lower));
      case "timestamp", "timestamp_ltz" -> FormatTypes.instant(lower, secondDigits(json, lower));
      case "timestamp_ntz" -> FormatTypes.localTimestamp(lower, secondDigits(json, lower));
      case "interval" -> DataType.builder(lower, DataType.Kind.INTERVAL).build();
      case "struct", "array", "map" -> throw json.unexpected("an object for a nested type");
      default -> withoutParameters(spelling, lower);
    };
  }

  private static DataType withoutParameters(String spelling, String lower) {
    return switch (lower) {
      case "boolean", "byte", "short", "integer", "long", "double", "binary", "date", "variant" ->
          DataType.parse(lower);
      // Spark never writes these, but they are its SQL's names, which people put in files.
      case "tinyint", "smallint", "int", "bigint" -> DataType.parse(lower);
      case "float" -> FormatTypes.FLOAT;
      // Spark wrote "null" before 3.2.
      case "void", "null" -> FormatTypes.other("void");
      default -> FormatTypes.other(spelling);
    };
  }

  private static DataType decimal(Node json, String spelling) {
    if (spelling.equals("decimal")) {
      return FormatTypes.decimal(10, 0);
    }
    Matcher decimal = DECIMAL.matcher(spelling);
    if (!decimal.matches()) {
      throw json.unexpected("decimal(precision,scale)");
    }
    return FormatTypes.decimal(
        Integer.parseInt(decimal.group(1)),
        decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2)));
  }

  private static DataType text(Node json, String spelling) {
    Matcher text = TEXT.matcher(spelling);
    if (!text.matches()) {
      throw json.unexpected("string, char(length) or varchar(length)");
    }
    DataType type =
        text.group(1) == null
            ? DataType.parse("string")
            : boundedText(text.group(1).equalsIgnoreCase("char"), Long.parseLong(text.group(2)));
    return type.toBuilder().collation(Observed.of(text.group(3))).build();
  }

  static DataType boundedText(boolean padded, long length) {
    return DataType.parse((padded ? "char(" : "varchar(") + length + ")");
  }

  private static int secondDigits(Node json, String spelling) {
    Matcher type = WITH_DIGITS.matcher(spelling);
    if (!type.matches()) {
      throw json.unexpected("a time type with a precision from 0 to 9");
    }
    return type.group(1) == null ? FormatTypes.MICROSECONDS : Integer.parseInt(type.group(1));
  }
}
