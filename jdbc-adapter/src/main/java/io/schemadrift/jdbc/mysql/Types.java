package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.TypePool;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@code COLUMN_TYPE}, with what these engines mean by it. */
final class Types {
  private static final int TEXT_BYTES = 65_535;
  private static final Pattern STORAGE_NOTE = Pattern.compile(" ?/\\*[^']*\\*/$");

  private final TypePool<Key> pool = new TypePool<>(Types::read);

  /** The type, whose collation is unknown if null is given. */
  DataType get(String spelling, @Nullable String collation) {
    return pool.get(new Key(spelling, collation));
  }

  private static DataType read(Key key) {
    DataType.Builder type = reading(STORAGE_NOTE.matcher(key.spelling()).replaceFirst(""));
    String collation = key.collation();
    if (collation != null) {
      // It is named even if it is the default, since a column keeps it when the default changes.
      type.collation(Observed.of(collation.replaceFirst("^utf8_", "utf8mb3_")));
    }
    return type.build();
  }

  static DataType.Builder reading(String spelling) {
    if (spelling.equals("tinyint(1)")) {
      // BOOLEAN is stored as this, and both drivers read it as one.
      return DataType.builder(spelling, DataType.Kind.BOOLEAN);
    }
    DataType parsed = DataType.parse(spelling.equals("year(4)") ? "year" : spelling);
    DataType.Builder type = parsed.toBuilder();
    return switch (parsed.canonicalName()) {
      case "float" -> type.precision(24);
      case "text", "blob" -> type.length(TEXT_BYTES);
      case "time", "datetime" -> type.precision(parsed.precision().orElse(0));
      case "timestamp" -> type.precision(parsed.precision().orElse(0)).timeZone(true);
      case "enum", "set" -> type.labels(parsed.labels().stream().map(SqlText::unescaped).toList());
      default -> type;
    };
  }

  private record Key(String spelling, @Nullable String collation) {}
}
