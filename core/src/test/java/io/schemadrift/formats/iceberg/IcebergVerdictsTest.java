package io.schemadrift.formats.iceberg;

import static io.schemadrift.diff.Sketch.impact;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.formats.IcebergSchemas;
import io.schemadrift.formats.SchemaFiles;
import io.schemadrift.formats.SchemaFormatException;
import io.schemadrift.formats.Tables;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;

class IcebergVerdictsTest {
  private static final Type UNKNOWN = Types.UnknownType.get();
  private static final List<Type> TYPES =
      List.of(
          Types.BooleanType.get(),
          Types.IntegerType.get(),
          Types.LongType.get(),
          Types.FloatType.get(),
          Types.DoubleType.get(),
          Types.DecimalType.of(9, 2),
          Types.DecimalType.of(12, 2),
          Types.StringType.get(),
          Types.DateType.get(),
          Types.TimestampType.withZone(),
          Types.GeometryType.crs84(),
          Types.VariantType.get(),
          Types.ListType.ofRequired(3, Types.IntegerType.get()),
          Types.StructType.of(NestedField.required(3, "a", Types.IntegerType.get())));

  @Test
  void unknownMayBecomeAnyTypeButNoTypeMayBecomeUnknown() {
    for (Type type : TYPES) {
      assertThat(impact(diff(UNKNOWN, type))).as("%s", type).isEqualTo("RISKY/SAFE");
      assertThat(
              impact(
                  diff(Types.ListType.ofOptional(2, UNKNOWN), Types.ListType.ofOptional(2, type))))
          .isEqualTo("RISKY/SAFE");
      assertThat(diff(type, UNKNOWN).impactOn(Audience.WRITERS)).isEqualTo(Impact.BREAKING);
    }
  }

  @Test
  void everyPromotionThatIcebergAllowsIsSafeForWriters() {
    int promotions = 0;
    for (Type from : TYPES) {
      for (Type to : TYPES) {
        if (!from.equals(to)
            && to.isPrimitiveType()
            && TypeUtil.isPromotionAllowed(from, to.asPrimitiveType())) {
          assertThat(impact(diff(from, to))).as("%s to %s", from, to).isEqualTo("RISKY/SAFE");
          promotions++;
        }
      }
    }
    assertThat(promotions).isGreaterThanOrEqualTo(3);
  }

  @Test
  void aFormatVersionThatIsNotKnownIsRefused() {
    for (int version = 1; version <= 3; version++) {
      assertThat(IcebergSchemas.table(Tables.NAME, metadata(version)).columns()).hasSize(1);
    }
    for (String version : List.of("0", "4", "99", "2.5", "\"next\"")) {
      String json = metadata(2).replace("\"format-version\":2", "\"format-version\":" + version);
      assertThatThrownBy(() -> SchemaFiles.tryParse(Tables.NAME, json))
          .isInstanceOf(SchemaFormatException.class)
          .hasMessageContainingAll(
              "format version from 1 to 3, but found " + version, "format-version");
    }
  }

  private static String metadata(int version) {
    return TableMetadataParser.toJson(
        TableMetadata.newTableMetadata(
            holding(Types.IntegerType.get()),
            PartitionSpec.unpartitioned(),
            "lake/events",
            Map.of("format-version", Integer.toString(version))));
  }

  private static Diff diff(Type before, Type after) {
    return Differ.standard().diff(Tables.of(holding(before)), Tables.of(holding(after)));
  }

  private static Schema holding(Type type) {
    return new Schema(NestedField.optional(1, "x", type));
  }
}
