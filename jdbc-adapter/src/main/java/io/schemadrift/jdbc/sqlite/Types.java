package io.schemadrift.jdbc.sqlite;

import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import io.schemadrift.model.TypeFact;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a declared type, which to SQLite is free text. */
final class Types {
  static final String DEFAULT_COLLATION = "binary";

  private static final Pattern INTEGER_WORD = Pattern.compile("(?i)\\b(BIG|SMALL)?INT(EGER)?\\b");
  private static final Pattern TEXT_AFFINITY = Pattern.compile("(?i)CHAR|CLOB|TEXT");
  private static final Pattern REAL_AFFINITY = Pattern.compile("REAL|FLOA|DOUB");
  private static final int INTEGER_BITS = 64;
  private static final int MANTISSA_BITS = 53;

  private Types() {}

  /**
   * A type as a column declares it.
   *
   * @param collation null where it is unknown, as in a view
   */
  record Declared(String spelling, @Nullable String collation) {}

  static DataType read(Declared declared) {
    DataType.Builder type = stored(declared.spelling());
    String affinity = affinity(declared.spelling());
    if (!affinity.equals(usualAffinity(type.build().kind()))) {
      type.fact(TypeFact.AFFINITY, affinity);
    }
    type.fact(TypeFact.PADDING, type.build().isFixedLength() ? "none" : null);
    String collation = declared.collation();
    if (collation != null) {
      type.collation(Observed.of(collation.equals(DEFAULT_COLLATION) ? null : collation));
    }
    return type.build();
  }

  /** By SQLite's rules, in their order. Integer affinity stores what numeric affinity does. */
  private static String affinity(String spelling) {
    String name = spelling.toUpperCase(Locale.ROOT);
    if (name.contains("INT")) {
      return "numeric";
    } else if (TEXT_AFFINITY.matcher(name).find()) {
      return "text";
    } else if (name.isEmpty() || name.contains("BLOB")) {
      return "none";
    }
    return REAL_AFFINITY.matcher(name).find() ? "real" : "numeric";
  }

  private static String usualAffinity(DataType.Kind kind) {
    return switch (kind) {
      case TEXT -> "text";
      case FLOAT -> "real";
      case BINARY -> "none";
      default -> "numeric";
    };
  }

  /** SQLite has one integer and one floating-point number, whatever a column calls them. */
  private static DataType.Builder stored(String spelling) {
    DataType parsed = DataType.parse(spelling);
    boolean unknown = parsed.kind() == DataType.Kind.OTHER;
    if (parsed.kind() == DataType.Kind.INTEGER
        || (unknown && INTEGER_WORD.matcher(spelling).find())) {
      return DataType.builder(spelling, DataType.Kind.INTEGER).precision(INTEGER_BITS);
    }
    if (parsed.kind() == DataType.Kind.FLOAT) {
      return DataType.builder(spelling, DataType.Kind.FLOAT).precision(MANTISSA_BITS);
    }
    return unknown && TEXT_AFFINITY.matcher(spelling).find()
        ? DataType.builder(spelling, DataType.Kind.TEXT)
        : parsed.toBuilder();
  }
}
