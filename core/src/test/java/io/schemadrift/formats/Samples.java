package io.schemadrift.formats;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.schemadrift.formats.spark.DeltaSchemasTest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.SchemaFormatter;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;

/** One document of each kind, as its own library writes it. */
final class Samples {
  private Samples() {}

  static String of(String kind) throws Exception {
    return switch (kind) {
      case "avro" -> SchemaFormatter.format("json/pretty", avro());
      case "spark" -> spark().toJson();
      case "delta" -> DeltaSchemasTest.commit("id", spark());
      case "iceberg" -> SchemaParser.toJson(iceberg(), true);
      case "metadata" ->
          TableMetadataParser.toJson(
                  TableMetadata.newTableMetadata(
                      iceberg(),
                      PartitionSpec.builderFor(iceberg()).bucket("id", 4).build(),
                      "/lake/orders/",
                      Map.of()))
              .replaceAll("[0-9a-f-]{36}|\\d{13}", "1");
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private static org.apache.avro.Schema avro() {
    var money = LogicalTypes.decimal(9, 2).addToSchema(SchemaBuilder.fixed("shop.Money").size(4));
    return SchemaBuilder.record("shop.Order")
        .doc("größe")
        .fields()
        .name("id")
        .aliases("key")
        .type()
        .longType()
        .longDefault(1)
        .name("at")
        .type(LogicalTypes.timestampMillis().addToSchema(SchemaBuilder.builder().longType()))
        .withDefault(0L)
        .name("price")
        .type(money)
        .withDefault("abcd")
        .name("state")
        .type()
        .enumeration("State")
        .symbols("NEW", "PAID")
        .enumDefault("NEW")
        .name("tags")
        .type()
        .map()
        .values()
        .array()
        .items()
        .stringType()
        .mapDefault(Map.of("a", List.of("b")))
        .name("parent")
        .type()
        .unionOf()
        .nullType()
        .and()
        .type("Order")
        .and()
        .type(money)
        .endUnion()
        .nullDefault()
        .endRecord();
  }

  private static StructType spark() {
    return DeltaSchemasTest.mapped("größe", "zip")
        .add(
            "tags",
            new MapType(
                new DecimalType(9, 2), new ArrayType(new StringType("ICU.UNICODE"), true), false));
  }

  private static Schema iceberg() {
    return new Schema(
        List.of(
            required(1, "id", Types.LongType.get(), "größe"),
            optional(
                2, "place", Types.StructType.of(optional(4, "zip", Types.FixedType.ofLength(5)))),
            optional(
                3,
                "tags",
                Types.MapType.ofOptional(
                    5,
                    6,
                    Types.DecimalType.of(9, 2),
                    Types.ListType.ofRequired(7, Types.StringType.get())))),
        Set.of(1));
  }
}
