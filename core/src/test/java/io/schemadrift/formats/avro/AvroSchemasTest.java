package io.schemadrift.formats.avro;

import static io.schemadrift.formats.Tables.facts;
import static org.apache.avro.Schema.Type.BYTES;
import static org.apache.avro.Schema.Type.INT;
import static org.apache.avro.Schema.Type.LONG;
import static org.apache.avro.Schema.Type.NULL;
import static org.apache.avro.Schema.Type.STRING;
import static org.apache.avro.Schema.createUnion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Differ;
import io.schemadrift.formats.SchemaFormatException;
import io.schemadrift.formats.Tables;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.Schema.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroSchemasTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NULL | | OTHER
          BOOLEAN | | BOOLEAN
          INT | | INTEGER 32
          LONG | | INTEGER 64
          FLOAT | | FLOAT 24
          DOUBLE | | FLOAT 53
          BYTES | | BINARY
          STRING | | TEXT
          16 | | BINARY 16 fixed
          16 | uuid | UUID
          STRING | uuid | UUID
          12 | duration | INTERVAL
          BYTES | big-decimal | DECIMAL
          INT | date | DATE
          INT | time-millis | TIME 3
          LONG | time-micros | TIME 6
          LONG | timestamp-millis | TIMESTAMP 3 zoned
          LONG | timestamp-micros | TIMESTAMP 6 zoned
          LONG | timestamp-nanos | TIMESTAMP 9 zoned
          LONG | local-timestamp-millis | TIMESTAMP 3
          LONG | local-timestamp-micros | TIMESTAMP 6
          LONG | local-timestamp-nanos | TIMESTAMP 9
          LONG | date | INTEGER 64
          BYTES | decimal | BINARY
          STRING | unheard-of | TEXT
          """)
  void everyScalarTypeIsReadAndAnInvalidLogicalTypeIgnored(
      String stored, String logical, String reading) {
    Schema type =
        Character.isDigit(stored.charAt(0))
            ? fixed(Integer.parseInt(stored))
            : Schema.create(Schema.Type.valueOf(stored));
    if (logical != null) {
      type.addProp("logicalType", logical);
    }
    assertThat(Tables.reading(typeOf(type))).isEqualTo(reading);
  }

  @Test
  void aDecimalIsValidExactlyWhereAvroSaysSo() {
    for (int size = 1; size <= 17; size++) {
      for (int precision = 0; precision <= 42; precision++) {
        Schema type = fixed(size);
        type.addProp("logicalType", "decimal");
        type.addProp("precision", precision);
        type.addProp("scale", 2);
        boolean valid = LogicalTypes.fromSchemaIgnoreInvalid(type) != null;
        assertThat(Tables.reading(typeOf(type)))
            .isEqualTo(valid ? "DECIMAL " + precision + " 2" : "BINARY " + size + " fixed");
      }
    }
  }

  @Test
  void aChangeOfStorageOrUnitIsAChangeOfType() {
    assertThat(retyped(decimal(Schema.create(BYTES)), decimal(fixed(8))))
        .containsExactly("column_type_changed x");
    assertThat(retyped(fixed(4), fixed(8))).containsExactly("column_type_changed x");
    assertThat(
            retyped(
                LogicalTypes.timestampMillis().addToSchema(Schema.create(LONG)),
                LogicalTypes.timestampMicros().addToSchema(Schema.create(LONG))))
        .containsExactly("column_type_changed x");
    assertThat(
            retyped(
                Schema.createArray(labels("E", "A")), Schema.createArray(labels("E", "A", "B"))))
        .containsExactly("column_type_changed x");
  }

  @Test
  void aUnionWithNullIsANullableColumnAtAnyDepth() {
    Schema optional = createUnion(Schema.create(INT), Schema.create(NULL));
    Column column =
        Tables.of(
                holding(
                    createUnion(
                        Schema.create(NULL), Schema.createMap(Schema.createArray(optional)))))
            .column("x");
    assertThat(column.type().spelling()).isEqualTo("map<string,array<int>>");
    Column value = column.type().members().get(1);
    assertThat(List.of(column, value, value.type().members().get(0)))
        .extracting(Column::nullability)
        .containsExactly(Nullability.NULLABLE, Nullability.REQUIRED, Nullability.NULLABLE);
  }

  @Test
  void aUnionsBranchesAreFieldsInNoOrder() {
    Schema card = record("pay.Card", new Field("number", Schema.create(STRING)));
    Schema union = createUnion(Schema.create(STRING), card, record("a.Id"), record("b.Id"));
    assertThat(typeOf(union).fields())
        .extracting(Column::name)
        .containsExactly("Card", "a.Id", "b.Id", "string");
    assertThat(
            retyped(createUnion(Schema.create(INT), card), createUnion(card, Schema.create(INT))))
        .isEmpty();
    assertThat(
            retyped(
                createUnion(Schema.create(INT), card),
                createUnion(card, Schema.create(INT), Schema.create(BYTES))))
        .containsExactly("column_added x.bytes");
  }

  @Test
  void defaultsAreTheSqlThatTheyMean() {
    Map<String, Object> unsorted = new LinkedHashMap<>();
    unsorted.put("b", 2);
    unsorted.put("a'", 1);
    assertThat(defaultOf(Schema.create(STRING), "it's")).isEqualTo("'it''s'");
    assertThat(
            defaultOf(
                createUnion(Schema.create(NULL), Schema.create(INT)), Field.NULL_DEFAULT_VALUE))
        .isEqualTo("NULL");
    assertThat(defaultOf(Schema.create(Schema.Type.DOUBLE), Double.NaN)).isEqualTo("'NaN'");
    assertThat(defaultOf(Schema.create(BYTES), new byte[] {10, -1})).isEqualTo("X'0AFF'");
    assertThat(defaultOf(decimal(Schema.create(BYTES)), new byte[] {-1, 106})).isEqualTo("-1.50");
    assertThat(defaultOf(LogicalTypes.date().addToSchema(Schema.create(INT)), 1))
        .isEqualTo("'1970-01-02'");
    assertThat(defaultOf(LogicalTypes.timeMillis().addToSchema(Schema.create(INT)), 1500))
        .isEqualTo("'00:00:01.5'");
    assertThat(defaultOf(LogicalTypes.timeMillis().addToSchema(Schema.create(INT)), -1))
        .isEqualTo("-1");
    assertThat(
            defaultOf(LogicalTypes.timestampMicros().addToSchema(Schema.create(LONG)), 1_000_000L))
        .isEqualTo("'1970-01-01 00:00:01+00'");
    assertThat(defaultOf(Schema.createMap(Schema.create(INT)), unsorted))
        .isEqualTo("'{\"a''\":1,\"b\":2}'");
    assertThat(Tables.of(holding(Schema.create(INT))).column("x").defaultValue().isNone()).isTrue();
  }

  @Test
  void docsAreComments() {
    Table table =
        Tables.of(
            Schema.createRecord(
                "R",
                "clicks",
                null,
                false,
                List.of(new Field("x", Schema.create(INT), "a count"))));
    assertThat(table.comment().value()).contains("clicks");
    assertThat(table.column("x").comment().value()).contains("a count");
  }

  @Test
  void anAliasIsACertainRenameAtAnyDepth() {
    Field renamed = new Field("postcode", Schema.create(STRING));
    renamed.addAlias("zip");
    Table before =
        Tables.of(
            holding(Schema.createArray(record("P", new Field("zip", Schema.create(STRING))))));
    Table after = Tables.of(holding(Schema.createArray(record("P", renamed))));
    assertThat(Differ.standard().diff(before, after).changes())
        .singleElement()
        .satisfies(change -> assertThat(change.columnName()).contains("x.element.postcode"))
        .satisfies(change -> assertThat(change.confidence()).hasValue(1));
  }

  @Test
  void theNamesOfTypesAreNoPartOfATable() {
    assertThat(Tables.of(tree("a.Node", "a.Edge", "a.Colour")))
        .isEqualTo(Tables.of(tree("b.Vertex", "c.Link", "Hue")));
  }

  @Test
  void aRecordThatHoldsItselfEndsInAMark() {
    DataType edge =
        Tables.of(tree("Node", "Edge", "Colour")).column("edges").type().element().orElseThrow();
    assertThat(edge.fields())
        .extracting(field -> field.type().spelling())
        .containsExactly("recursive(2)", "recursive(1)", "enum");
  }

  @Test
  void aReusedTypeIsWrittenOutUpToTheLimit() {
    assertThat(Tables.of(doubling(5, null)).column("right").type().fields()).hasSize(2);
    assertThatThrownBy(() -> Tables.of(doubling(24, null)))
        .isInstanceOf(SchemaFormatException.class)
        .hasMessageContaining("limit of 100,000 fields");
    assertThatThrownBy(() -> Tables.of(doubling(12, "x".repeat(20_000))))
        .isInstanceOf(SchemaFormatException.class)
        .hasMessageContaining("limit of 20,000,000 characters");
  }

  @Test
  void aSchemaThatIsNoRecordIsOneColumn() {
    assertThat(Tables.of(Schema.createArray(Schema.create(INT))).columns())
        .extracting(Column::toString)
        .containsExactly("value array<int> not null");
    assertThat(Tables.of(createUnion(Schema.create(NULL), holding(Schema.create(INT)))))
        .isEqualTo(Tables.of(holding(Schema.create(INT))));
  }

  private static Schema doubling(int levels, String doc) {
    Schema type = Schema.create(INT);
    for (int level = 0; level < levels; level++) {
      type = record("L" + level, new Field("left", type, doc), new Field("right", type));
    }
    return type;
  }

  private static Schema tree(String nodeName, String edgeName, String enumName) {
    Schema colour = labels(enumName, "RED");
    Schema node = Schema.createRecord(nodeName, null, null, false);
    Schema edge = Schema.createRecord(edgeName, null, null, false);
    edge.setFields(
        List.of(
            new Field("to", node),
            new Field("twin", createUnion(Schema.create(NULL), edge)),
            new Field("colour", colour)));
    node.setFields(
        List.of(new Field("edges", Schema.createArray(edge)), new Field("colour", colour)));
    return node;
  }

  private static List<String> retyped(Schema before, Schema after) {
    return facts(Differ.standard().diff(Tables.of(holding(before)), Tables.of(holding(after))));
  }

  private static String defaultOf(Schema type, Object value) {
    return Tables.of(record("R", new Field("x", type, null, value)))
        .column("x")
        .defaultValue()
        .value()
        .orElseThrow();
  }

  private static DataType typeOf(Schema type) {
    return Tables.of(holding(type)).column("x").type();
  }

  private static Schema decimal(Schema stored) {
    return LogicalTypes.decimal(9, 2).addToSchema(stored);
  }

  static Schema holding(Schema type) {
    return record("R", new Field("x", type));
  }

  static Schema record(String name, Field... fields) {
    return Schema.createRecord(name, null, null, false, new ArrayList<>(Arrays.asList(fields)));
  }

  static Schema fixed(int size) {
    return Schema.createFixed("F", null, null, size);
  }

  static Schema labels(String name, String... symbols) {
    return Schema.createEnum(name, null, null, List.of(symbols));
  }
}
