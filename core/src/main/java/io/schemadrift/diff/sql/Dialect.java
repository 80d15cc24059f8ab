package io.schemadrift.diff.sql;

import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rules by which an engine reads and prints SQL. Stored text has only the engine's name, so
 * this is the one place that knows engines, and the rest of the package asks it about a rule.
 */
enum Dialect {
  POSTGRESQL,
  H2,
  MYSQL,
  SQLITE,
  DUCKDB,
  TRINO,
  OTHER;

  static Dialect of(Table table) {
    return switch (table.engine().orElse("")) {
      case "postgresql" -> POSTGRESQL;
      case "h2" -> H2;
      case "mysql", "mariadb" -> MYSQL;
      case "sqlite" -> SQLITE;
      case "duckdb" -> DUCKDB;
      case "trino" -> TRINO;
      default -> OTHER;
    };
  }

  /** Whether even names in quotes match in any letter case. */
  boolean ignoresCase() {
    return this == SQLITE || this == DUCKDB || this == TRINO;
  }

  /** Whether a star gives a column of {@code USING} where the left table has it. */
  boolean keepsJoinedColumnsInPlace() {
    return this == SQLITE || this == DUCKDB;
  }

  /** Whether the text holds casts that nobody wrote. */
  boolean addsCasts() {
    return this == POSTGRESQL || this == H2 || this == OTHER;
  }

  /** Whether each name is printed as the catalog has it, so that letter case tells two apart. */
  boolean printsExactNames() {
    return this == POSTGRESQL;
  }

  /** Whether a function, type or sequence is printed with its schema, unless it is built in. */
  boolean printsEverySchema() {
    return this == POSTGRESQL;
  }

  /** Whether a column of a table in another schema is always printed with that schema. */
  boolean qualifiesForeignColumns() {
    return this == MYSQL;
  }

  /** Whether versions differ in printing {@code substring(a FROM b)} and its kin as plain calls. */
  boolean printsStandardCallsTwoWays() {
    return this == POSTGRESQL;
  }

  /** Whether the text may name the view's own catalog before a schema, which says nothing. */
  boolean keepsOwnCatalog() {
    return this == TRINO;
  }

  /** Whether an alias may follow its expression without {@code AS}. */
  boolean omitsAs() {
    return this == SQLITE || this == TRINO;
  }

  /** Whether the last word of {@code INTERVAL '1' DAY} belongs to the literal. */
  boolean hasIntervals() {
    return this != SQLITE;
  }

  /** Where a table is looked for if the view's own schema lacks it. */
  Optional<String> fallbackSchema() {
    return this == DUCKDB ? Optional.of("main") : Optional.empty();
  }

  /** One text for the spellings of the type in a cast. */
  String castTarget(String spelling) {
    return switch (this) {
      case SQLITE -> affinity(spelling.toLowerCase(Locale.ROOT));
      // Its CHAR is not CHAR(1) here, and the character set counts.
      case MYSQL -> spelling.strip().toLowerCase(Locale.ROOT);
      default -> identify(DataType.parse(spelling));
    };
  }

  private static String affinity(String type) {
    if (type.contains("int")) {
      return "integer";
    } else if (Stream.of("char", "clob", "text").anyMatch(type::contains)) {
      return "text";
    } else if (type.contains("blob")) {
      return "blob";
    }
    return Stream.of("real", "floa", "doub").anyMatch(type::contains) ? "real" : "numeric";
  }

  private static String identify(DataType type) {
    if (type.element().isPresent()) {
      return identify(type.element().get()) + "[" + type.length().orElse(0) + "]";
    } else if (!type.members().isEmpty() || !type.labels().isEmpty()) {
      return type.spelling().strip();
    }
    StringBuilder text = new StringBuilder(type.canonicalName());
    type.length().ifPresent(length -> text.append(" length ").append(length));
    type.precision().ifPresent(precision -> text.append(" precision ").append(precision));
    type.scale().ifPresent(scale -> text.append(" scale ").append(scale));
    type.collation().value().ifPresent(collation -> text.append(" collate ").append(collation));
    return text.append(type.isUnsigned() ? " unsigned" : "")
        .append(type.hasTimeZone() ? " zoned" : "")
        .toString();
  }
}
