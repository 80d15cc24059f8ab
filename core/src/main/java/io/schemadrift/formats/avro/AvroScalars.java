package io.schemadrift.formats.avro;

import io.schemadrift.formats.mapping.FormatTypes;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.TypeFact;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads Avro's primitive and fixed types, and the logical types on top of them. */
final class AvroScalars {
  private static final double DIGITS_PER_BIT = Math.log10(2);
  private static final Set<String> ANNOTATED = Set.of("int", "long", "bytes", "string", "fixed");

  /** The logical types without parameters, by their name and the type that they annotate. */
  private static final Map<String, DataType> LOGICAL =
      Map.ofEntries(
          Map.entry("big-decimal bytes", DataType.builder("big-decimal", Kind.DECIMAL).build()),
          Map.entry("uuid string", DataType.parse("uuid")),
          Map.entry("uuid fixed[16]", DataType.builder("uuid in fixed[16]", Kind.UUID).build()),
          Map.entry("duration fixed[12]", DataType.builder("duration", Kind.INTERVAL).build()),
          Map.entry("date int", DataType.parse("date")),
          Map.entry("time-millis int", FormatTypes.time("time-millis", FormatTypes.MILLISECONDS)),
          onLong(FormatTypes.time("time-micros", FormatTypes.MICROSECONDS)),
          onLong(FormatTypes.instant("timestamp-millis", FormatTypes.MILLISECONDS)),
          onLong(FormatTypes.instant("timestamp-micros", FormatTypes.MICROSECONDS)),
          onLong(FormatTypes.instant("timestamp-nanos", FormatTypes.NANOSECONDS)),
          onLong(FormatTypes.localTimestamp("local-timestamp-millis", FormatTypes.MILLISECONDS)),
          onLong(FormatTypes.localTimestamp("local-timestamp-micros", FormatTypes.MICROSECONDS)),
          onLong(FormatTypes.localTimestamp("local-timestamp-nanos", FormatTypes.NANOSECONDS)));

  private AvroScalars() {}

  private static Map.Entry<String, DataType> onLong(DataType type) {
    return Map.entry(type.spelling() + " long", type);
  }

  /** As the specification asks, a logical type that is unknown or invalid is ignored. */
  static DataType read(Node schema) {
    DataType stored = stored(schema);
    DataType type = logical(schema, stored).orElse(stored);
    // Avro cannot read one storage as another, and only these kinds have a choice of it.
    return type.kind() == Kind.DECIMAL || type.kind() == Kind.UUID
        ? type.toBuilder().fact(TypeFact.STORED_AS, stored.spelling()).build()
        : type;
  }

  /** Whether the schema, which may be of any type, has a logical type that takes effect. */
  static boolean isLogical(Node schema) {
    return ANNOTATED.contains(AvroNames.kindOf(schema))
        && logical(schema, stored(schema)).isPresent();
  }

  private static Optional<DataType> logical(Node schema, DataType stored) {
    if (schema.says("logicalType", "decimal")) {
      return decimal(schema, stored);
    }
    return schema
        .find("logicalType")
        .filter(name -> name.text().length() <= Limits.TYPE_NAME_LENGTH)
        .map(name -> LOGICAL.get(name.text() + " " + stored.spelling()));
  }

  private static DataType stored(Node schema) {
    String kind = AvroNames.kindOf(schema);
    if (kind.equals("fixed")) {
      Node size = schema.get("size");
      if (size.integer() < 0) {
        throw size.unexpected("a size of 0 or more");
      }
      return FormatTypes.fixed(size.integer());
    }
    return kind.equals("float") ? FormatTypes.FLOAT : DataType.parse(kind);
  }

  private static Optional<DataType> decimal(Node schema, DataType stored) {
    int precision =
        schema.find("precision").map(Node::asInteger).orElse(OptionalInt.empty()).orElse(0);
    int scale = schema.find("scale").map(Node::asInteger).orElse(OptionalInt.of(0)).orElse(-1);
    if (stored.kind() != Kind.BINARY || precision <= 0 || scale < 0 || scale > precision) {
      return Optional.empty();
    }
    DataType decimal = FormatTypes.decimal(precision, scale);
    if (stored.length().isEmpty()) {
      return Optional.of(decimal);
    }
    if (precision > (8 * stored.length().getAsLong() - 1) * DIGITS_PER_BIT) {
      return Optional.empty();
    }
    // The storage is in the spelling, so that a change of it shows.
    return Optional.of(
        DataType.builder(decimal.spelling() + " in " + stored.spelling(), Kind.DECIMAL)
            .precision(precision)
            .scale(scale)
            .build());
  }
}
