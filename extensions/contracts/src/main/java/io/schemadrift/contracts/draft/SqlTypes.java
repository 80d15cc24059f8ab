package io.schemadrift.contracts.draft;

import static io.schemadrift.expect.FieldType.FRACTIONAL;
import static io.schemadrift.expect.FieldType.INTEGRAL;
import static io.schemadrift.expect.FieldType.JSON;
import static io.schemadrift.expect.FieldType.MAP;
import static io.schemadrift.expect.FieldType.STRUCT;

import io.schemadrift.expect.FieldType;
import io.schemadrift.model.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says how much a type's name asks for. A size that is left out is not checked: dbt compares none,
 * and the tools that write these files from a catalog drop them.
 */
public final class SqlTypes {
  /** The families of a number, which may be a whole one. */
  public static final List<FieldType> NUMBER = List.of(FRACTIONAL, INTEGRAL);

  private static final List<FieldType> OBJECT = List.of(STRUCT, MAP, JSON);

  /** The names that only one warehouse knows, and that {@link DataType#parse} does not. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "byteint", "tinyint",
          "super", "variant",
          "timestampltz", "timestamp_ltz",
          "timestampntz", "timestamp_ntz",
          "varbyte", "varbinary");

  private static final Pattern NAME = Pattern.compile("(_?)([A-Za-z]\\w*+)(\\(\\d++\\))?");

  private SqlTypes() {}

  static DataType parse(String spelling) {
    Matcher name = NAME.matcher(spelling);
    if (!name.matches()) {
      return DataType.parse(spelling);
    }
    if (!name.group(1).isEmpty()) {
      // PostgreSQL's catalog and driver call an array of int4 _int4.
      return DataType.parse(spelling.substring(1) + "[]");
    }
    String synonym = SYNONYMS.get(name.group(2).toLowerCase(Locale.ROOT));
    return DataType.parse(synonym == null ? spelling : synonym + spelling.substring(name.end(2)));
  }

  /**
   * The families that satisfy a type. Empty if only the type itself does, as with a name that is
   * not known: a column then has to have a type of that name.
   */
  static List<FieldType> families(DataType type) {
    String spelling = type.spelling().toLowerCase(Locale.ROOT);
    if (spelling.equals("number") || spelling.equals("object")) {
      return spelling.equals("number") ? NUMBER : OBJECT;
    }
    boolean open =
        switch (type.kind()) {
          case TEXT, BINARY, ENUM -> !spelling.contains("(");
          case DECIMAL, FLOAT -> type.precision().isEmpty() && type.scale().isEmpty();
          case BOOLEAN, DATE, INTERVAL, UUID, JSON, ARRAY, MAP, STRUCT -> true;
          default -> false;
        };
    return open ? List.of(FieldType.of(type)) : List.of();
  }
}
