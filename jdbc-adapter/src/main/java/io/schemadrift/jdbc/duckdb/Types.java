package io.schemadrift.jdbc.duckdb;

import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import io.schemadrift.model.TypeFact;

/** Reads DuckDB's spelling of a type, which holds all that is nested in it. */
final class Types {
  private static final int BITS_OF_FLOAT = 24;
  private static final int NANOSECONDS = 9;
  private static final String YEARS_IN_NANOSECONDS = "1677..2262";

  private Types() {}

  /** A type as a column declares it. */
  record Declared(String spelling, Observed<String> collation) {}

  static DataType read(Declared declared) {
    DataType type = asDuckDbMeansIt(DataType.parse(declared.spelling()));
    return type.kind() == DataType.Kind.TEXT
        ? type.toBuilder().collation(declared.collation()).build()
        : type;
  }

  private static DataType asDuckDbMeansIt(DataType parsed) {
    DataType.Builder type =
        parsed.toBuilder()
            .replaceMembers(
                member ->
                    member.toBuilder()
                        .type(asDuckDbMeansIt(member.type()))
                        .nullable(
                            !(parsed.kind() == DataType.Kind.MAP && member.name().equals("key")))
                        .build());
    switch (parsed.kind()) {
      case FLOAT -> type.precision(parsed.precision().orElse(BITS_OF_FLOAT));
      case BIT -> type.unbounded().fixedLength(false);
      case ARRAY -> type.fixedLength(parsed.length().isPresent());
      case TIMESTAMP ->
          type.fact(
              TypeFact.RANGE,
              parsed.precision().orElse(0) == NANOSECONDS ? YEARS_IN_NANOSECONDS : null);
      default -> {}
    }
    switch (parsed.canonicalName()) {
      case "bignum", "varint" -> type.fact(TypeFact.ALIAS_OF, "numeric").scale(0);
      case "json" -> type.fact(TypeFact.SUBTYPE_OF, "varchar");
      default -> {}
    }
    return type.build();
  }
}
