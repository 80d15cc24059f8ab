package io.schemadrift.formats.spark;

import static io.schemadrift.formats.Tables.facts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BasePrimitiveType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.schemadrift.diff.Differ;
import io.schemadrift.formats.SparkSchemas;
import io.schemadrift.formats.Tables;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schema strings from Delta's own library. The Spark example tests those of real Spark. */
public class DeltaSchemasTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          boolean, BOOLEAN
          byte, INTEGER 8
          short, INTEGER 16
          integer, INTEGER 32
          long, INTEGER 64
          float, FLOAT 24
          double, FLOAT 53
          string, TEXT
          binary, BINARY
          date, DATE
          timestamp, TIMESTAMP 6 zoned
          timestamp_ntz, TIMESTAMP 6
          variant, JSON
          """)
  void everyScalarTypeIsRead(String name, String reading) {
    Table table = Tables.of(new StructType().add("x", BasePrimitiveType.createPrimitive(name)));
    assertThat(Tables.reading(table.column("x").type())).isEqualTo(reading);
  }

  @Test
  void nestedTypesKeepTheirNullabilityAndCollations() {
    ArrayType names = new ArrayType(new StringType("ICU.UNICODE_CI"), false);
    DataType map =
        Tables.of(new StructType().add("x", new MapType(new DecimalType(9, 2), names, true)))
            .column("x")
            .type();
    assertThat(map.spelling()).isEqualTo("map<decimal(9,2),array<string>>");
    Column value = map.members().get(1);
    Column element = value.type().members().get(0);
    assertThat(List.of(value, element))
        .extracting(Column::nullability)
        .containsExactly(Nullability.NULLABLE, Nullability.REQUIRED);
    assertThat(element.type().collation().value()).contains("UNICODE_CI");
  }

  @Test
  void metadataGivesDefaultsCommentsLengthsAndGeneration() {
    Table table =
        Tables.of(
            new StructType()
                .add(
                    "id",
                    IntegerType.INTEGER,
                    FieldMetadata.builder()
                        .putLong("delta.identity.start", 1)
                        .putBoolean("delta.identity.allowExplicitInsert", true)
                        .build())
                .add(
                    "twice",
                    IntegerType.INTEGER,
                    FieldMetadata.builder()
                        .putString("delta.generationExpression", "id * 2")
                        .build())
                .add(
                    "code",
                    StringType.STRING,
                    FieldMetadata.builder()
                        .putString("CURRENT_DEFAULT", "'new'")
                        .putString("comment", "a code")
                        .putString("__CHAR_VARCHAR_TYPE_STRING", "varchar(8)")
                        .build()));
    assertThat(table.column("id").generation().value())
        .contains(Generation.of(Generation.Kind.IDENTITY_BY_DEFAULT));
    assertThat(table.column("id").defaultValue().isNone()).isTrue();
    assertThat(table.column("twice").generation().value())
        .contains(Generation.of(Generation.Kind.STORED, "id * 2"));
    assertThat(table.column("code")).hasToString("code varchar(8) default 'new'");
    assertThat(table.column("code").comment().value()).contains("a code");
  }

  @Test
  void aCommitGivesTheWholeTable() throws Exception {
    Table table = read(commit("one", mapped("revenue", "zip")));
    assertThat(table.uuid()).contains("one");
    assertThat(table.comment().value()).contains("sales");
    assertThat(table.partitioning().value()).contains("\"revenue\"");
    assertThat(table.constraints())
        .extracting(check -> check.expression().orElseThrow())
        .containsExactly("revenue > 0");
    assertThat(table.knowsConstraints(Constraint.Kind.PRIMARY_KEY)).isFalse();
  }

  @Test
  void columnMappingIdsCountOnlyWithinOneTable() throws Exception {
    StructType before = mapped("revenue", "zip");
    StructType after = mapped("cost", "town");
    Differ certain = Differ.builder().guessRenames(false).build();
    List<String> renames = List.of("column_renamed cost", "column_renamed place.town");
    assertThat(facts(certain.diff(read(commit("one", before)), read(commit("one", after)))))
        .isEqualTo(renames);
    assertThat(
            facts(
                Differ.builder()
                    .assumeSameTables()
                    .build()
                    .diff(Tables.of(before), Tables.of(after))))
        .isEqualTo(renames);
    assertThat(facts(certain.diff(read(commit("one", before)), read(commit("two", after)))))
        .contains("table_recreated")
        .doesNotContainAnyElementsOf(renames);
    assertThat(facts(certain.diff(Tables.of(before), Tables.of(after))))
        .hasSize(4)
        .doesNotContainAnyElementsOf(renames);
  }

  public static StructType mapped(String amount, String nested) {
    return new StructType()
        .add(amount, IntegerType.INTEGER, id(1))
        .add("place", new StructType().add(nested, StringType.STRING, id(3)), id(2));
  }

  private static FieldMetadata id(long id) {
    return FieldMetadata.builder().putLong("delta.columnMapping.id", id).build();
  }

  public static String commit(String id, StructType schema) throws Exception {
    String first = schema.at(0).getName();
    Map<String, Object> action =
        Map.of(
            "id", id,
            "description", "sales",
            "schemaString", schema.toJson(),
            "partitionColumns", List.of(first),
            "configuration",
                Map.of(
                    "delta.constraints.positive",
                    first + " > 0",
                    "delta.columnMapping.mode",
                    "id"));
    ObjectMapper json = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    return String.join(
        "\n",
        json.writeValueAsString(Map.of("commitInfo", Map.of("operation", "WRITE"))),
        json.writeValueAsString(Map.of("metaData", action)),
        json.writeValueAsString(Map.of("add", Map.of("path", "part-0.parquet"))));
  }

  private static Table read(String commit) {
    return Tables.stored(SparkSchemas.table(Tables.NAME, commit));
  }
}
