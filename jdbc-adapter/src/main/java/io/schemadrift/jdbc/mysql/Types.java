package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.TypePool;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.TypeFact;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@code COLUMN_TYPE}, with what these engines mean by it. */
public final class Types {
  private static final int TEXT_BYTES = 65_535;
  private static final Pattern STORAGE_NOTE = Pattern.compile(" ?/\\*[^']*\\*/$");

  private static final Pattern VECTOR = Pattern.compile("vector\\((\\d+)\\)");
  private static final Pattern GEOMETRY =
      Pattern.compile("geom\\w+|(multi)?(point|linestring|polygon)");

  private final TypePool<Key> pool = new TypePool<>(Types::read);

  /** The type, whose collation or SRID is unknown if null is given. */
  public DataType get(String spelling, @Nullable String collation, @Nullable String srid) {
    return pool.get(new Key(spelling, collation, srid));
  }

  private static DataType read(Key key) {
    DataType.Builder type = reading(STORAGE_NOTE.matcher(key.spelling()).replaceFirst(""));
    String collation = key.collation();
    if (collation != null) {
      // It is named even if it is the default, since a column keeps it when the default changes.
      String name = collation.replaceFirst("^utf8_", "utf8mb3_");
      CharacterSets.addFacts(name, type.collation(Observed.of(name)));
    }
    if (isGeometry(key.spelling()) || isVector(key.spelling())) {
      type.fact(TypeFact.HAS_BINARY_FORM, Fact.YES);
    }
    return type.fact(TypeFact.SRID, isGeometry(key.spelling()) ? key.srid() : null).build();
  }

  public static boolean isGeometry(String spelling) {
    return GEOMETRY.matcher(spelling).matches();
  }

  private static boolean isVector(String spelling) {
    return VECTOR.matcher(spelling).matches();
  }

  static DataType.Builder reading(String spelling) {
    if (spelling.equals("tinyint(1)")) {
      // BOOLEAN is stored as this, and both drivers read it as one.
      return DataType.builder(spelling, DataType.Kind.BOOLEAN).fact(TypeFact.ALIAS_OF, "tinyint");
    }
    DataType parsed = DataType.parse(spelling.equals("year(4)") ? "year" : spelling);
    DataType.Builder type = parsed.toBuilder();
    return switch (parsed.canonicalName()) {
      case "float" -> type.precision(24).fact(TypeFact.SIGNIFICANT_DIGITS, "6");
      case "char" -> type.fact(TypeFact.PADDING, "trimmed");
      case "binary" -> type.fact(TypeFact.PADDING, "zeros");
      case "bit" ->
          type.fact(TypeFact.PADDING, "zeros")
              .fact(
                  TypeFact.SUBTYPE_OF,
                  parsed.length().orElse(1) == 1 ? "decimal(1) unsigned" : null);
      case "text" -> type.length(TEXT_BYTES).fact(TypeFact.LENGTH_IN_BYTES, CharacterSets.UTF_8);
      case "tinytext", "mediumtext" -> type.fact(TypeFact.LENGTH_IN_BYTES, CharacterSets.UTF_8);
      case "blob" -> type.length(TEXT_BYTES);
      case "time" -> type.precision(parsed.precision().orElse(0)).fact(TypeFact.RANGE, "-838..838");
      case "datetime" -> type.precision(parsed.precision().orElse(0));
      case "timestamp" ->
          type.precision(parsed.precision().orElse(0))
              .timeZone(true)
              .fact(TypeFact.RANGE, "1970..2038");
      case "enum", "set" -> type.labels(parsed.labels().stream().map(SqlText::unescaped).toList());
      // This is MariaDB's spelling, and there the column takes any geometry.
      case "geometrycollection" -> type.fact(TypeFact.ALIAS_OF, "geometry");
      default -> withRelatives(parsed.canonicalName(), type);
    };
  }

  private static DataType.Builder withRelatives(String name, DataType.Builder type) {
    Matcher vector = VECTOR.matcher(name);
    if (vector.matches()) {
      return type.fact(TypeFact.ALIAS_OF, "vector").length(Long.parseLong(vector.group(1)));
    }
    return type.fact(
            TypeFact.SUBTYPE_OF,
            switch (name) {
              case "year" -> "decimal(4) unsigned";
              case "json" -> "longtext";
              case "inet4" -> "varchar(15)";
              case "inet6" -> "varchar(39)";
              case "point", "linestring", "polygon", "geomcollection" -> "geometry";
              case "multipoint", "multilinestring", "multipolygon" -> "geometry; geomcollection";
              default -> null;
            })
        .fact(TypeFact.REPERTOIRE, name.startsWith("inet") ? "ascii" : null);
  }

  private record Key(String spelling, @Nullable String collation, @Nullable String srid) {}
}
