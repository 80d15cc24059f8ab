package io.schemadrift.formats.iceberg;

import static io.schemadrift.formats.Tables.facts;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.formats.Tables;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergSchemasTest {
  private static final Schema EVENTS =
      new Schema(
          List.of(
              required(1, "id", Types.LongType.get(), "the key"),
              optional(2, "at", Types.TimestampType.withZone()),
              optional(
                  3, "place", Types.StructType.of(required(4, "zip", Types.StringType.get())))),
          Set.of(1));

  private final InMemoryCatalog catalog = new InMemoryCatalog();

  @BeforeEach
  void open() {
    catalog.initialize("test", Map.of());
    catalog.createNamespace(Namespace.of("lake"));
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean | boolean | BOOLEAN
          int | int | INTEGER 32
          long | long | INTEGER 64
          float | float | FLOAT 24
          double | double | FLOAT 53
          decimal(9, 2) | decimal(9,2) | DECIMAL 9 2
          date | date | DATE
          time | time | TIME 6
          timestamp | timestamp | TIMESTAMP 6
          timestamptz | timestamptz | TIMESTAMP 6 zoned
          timestamp_ns | timestamp_ns | TIMESTAMP 9
          timestamptz_ns | timestamptz_ns | TIMESTAMP 9 zoned
          string | string | TEXT
          uuid | uuid | UUID
          fixed[16] | fixed[16] | BINARY 16 fixed
          binary | binary | BINARY
          variant | variant | JSON
          unknown | unknown | OTHER
          geometry | geometry(OGC:CRS84) | OTHER
          geometry(srid:3857) | geometry(srid:3857) | OTHER
          geography | geography(OGC:CRS84,spherical) | OTHER
          geography(srid:4269, karney) | geography(srid:4269,karney) | OTHER
          """)
  void everyScalarTypeIsRead(String name, String spelling, String reading) {
    Column column = Tables.of(new Schema(optional(1, "x", Types.fromTypeName(name)))).column("x");
    assertThat(column.type().spelling()).isEqualTo(spelling);
    assertThat(Tables.reading(column.type())).isEqualTo(reading);
  }

  @Test
  void elementsAndValuesHaveTheirOwnNullabilityAndIds() {
    Type list = Types.ListType.ofRequired(4, Types.StructType.of());
    Column map =
        Tables.of(
                new Schema(
                    required(
                        1, "x", Types.MapType.ofOptional(2, 3, Types.IntegerType.get(), list))))
            .column("x");
    assertThat(map.type().spelling()).isEqualTo("map<int,list<struct<>>>");
    assertThat(map.type().members())
        .extracting(Column::nullability)
        .containsExactly(Nullability.REQUIRED, Nullability.NULLABLE);
    Column element = map.type().value().orElseThrow().members().get(0);
    assertThat(element.nullability()).isEqualTo(Nullability.REQUIRED);
    assertThat(element.identity()).contains("4");
  }

  @Test
  void writeDefaultsAreSqlText() {
    assertThat(defaultOf("string", Literal.of("it's"))).isEqualTo("'it''s'");
    assertThat(defaultOf("boolean", Literal.of(true))).isEqualTo("true");
    assertThat(defaultOf("decimal(9,2)", Literal.of(new BigDecimal("1.50")))).isEqualTo("1.50");
    assertThat(defaultOf("binary", Literal.of(ByteBuffer.wrap(new byte[] {10, -1}))))
        .isEqualTo("X'0AFF'");
    assertThat(defaultOf("date", Literal.of(1))).isEqualTo("'1970-01-02'");
    assertThat(defaultOf("timestamptz", Literal.of(1_000_000L)))
        .isEqualTo("'1970-01-01 00:00:01+00'");
  }

  private static String defaultOf(String type, Literal<?> value) {
    Schema schema =
        new Schema(
            required("x")
                .withId(1)
                .ofType(Types.fromTypeName(type))
                .withWriteDefault(value)
                .build());
    return Tables.of(schema).column("x").defaultValue().value().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2", "3"})
  void metadataGivesTheWholeTable(String version) {
    PartitionSpec spec =
        PartitionSpec.builderFor(EVENTS).bucket("id", 16).day("at").identity("place.zip").build();
    org.apache.iceberg.Table real =
        catalog.createTable(
            TableIdentifier.of("lake", "events"),
            EVENTS,
            spec,
            Map.of("format-version", version, "comment", "clicks"));
    Table first = Tables.of(real);
    assertThat(first.uuid()).contains(real.uuid().toString());
    assertThat(first.comment().value()).contains("clicks");
    assertThat(first.column("id").comment().value()).contains("the key");
    assertThat(first.primaryKey()).contains(Constraint.primaryKey("id"));
    assertThat(first.partitioning().value())
        .contains("bucket(16, \"id\"), day(\"at\"), \"place\".\"zip\"");

    real.updateSchema().renameColumn("id", "key").renameColumn("place.zip", "code").commit();
    real.updateSchema().renameColumn("place", "site").commit();
    Table renamed = Tables.of(real);
    assertThat(facts(Differ.standard().diff(first, renamed)))
        .containsExactly("column_renamed key", "column_renamed site", "column_renamed site.code");

    real.updateSpec().removeField(Expressions.day("at")).commit();
    assertThat(Tables.of(real).partitioning().value())
        .contains("bucket(16, \"key\"), \"site\".\"code\"");
    assertThat(facts(Differ.standard().diff(renamed, Tables.of(real))))
        .containsExactly("table_partitioning_changed");
  }

  @Test
  void aColumnDroppedAndAddedAgainIsRecreated() {
    org.apache.iceberg.Table real = catalog.createTable(TableIdentifier.of("lake", "t"), EVENTS);
    Table before = Tables.of(real);
    real.updateSchema().deleteColumn("at").addColumn("at", Types.TimestampType.withZone()).commit();
    assertThat(facts(Differ.standard().diff(before, Tables.of(real))))
        .containsExactly("column_recreated at");
  }

  @Test
  void idsCountOnlyWithinOneTable() {
    Schema revenue = new Schema(optional(1, "revenue", Types.LongType.get()));
    Schema cost = new Schema(optional(1, "cost", Types.LongType.get()));
    Differ trusting = Differ.builder().assumeSameTables().build();
    assertThat(facts(Differ.standard().diff(Tables.of(revenue), Tables.of(cost))))
        .containsExactly("column_removed revenue", "column_added cost");
    assertThat(facts(trusting.diff(Tables.of(revenue), Tables.of(cost))))
        .containsExactly("column_renamed cost");
    Table one = Tables.of(catalog.createTable(TableIdentifier.of("lake", "a"), revenue));
    Table other = Tables.of(catalog.createTable(TableIdentifier.of("lake", "b"), cost));
    assertThat(facts(trusting.diff(one, other)))
        .containsExactly("table_recreated", "column_removed revenue", "column_added cost");
  }

  @Test
  void anIdentifierWithANestedFieldLeavesTheKeyUnknown() {
    Schema schema =
        new Schema(
            List.of(required(1, "a", Types.StructType.of(required(2, "b", Types.LongType.get())))),
            Set.of(2));
    assertThat(Tables.of(schema).knowsConstraints(Constraint.Kind.PRIMARY_KEY)).isFalse();
  }
}
