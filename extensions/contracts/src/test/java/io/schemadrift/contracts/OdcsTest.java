package io.schemadrift.contracts;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.expect.Contracts;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdcsTest extends ReaderCase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          3.1.0 | logicalType: string | c String or Uuid
          3.1.0 | logicalType: string, logicalTypeOptions: {maxLength: 9} | c String of length 9
          3.1.0 | physicalType: text, logicalTypeOptions: {maxLength: 9} | c String
          3.1.0 | logicalType: integer | c Integral
          3.1.0 | logicalType: integer, logicalTypeOptions: {format: i64} | c bigint
          3.1.0 | logicalType: number, logicalTypeOptions: {format: i64}, physicalType: int | c int
          3.1.0 | logicalType: number | c Fractional or Integral
          3.1.0 | logicalType: Boolean, required: false | c Boolean
          3.1.0 | logicalType: date | c Date
          3.0.2 | logicalType: date | c Date or Timestamp or Time
          3.0.2 | logicalType: date, logicalTypeOptions: {format: yyyy-MM-dd} | c Date
          3.0.2 | logicalType: date, logicalTypeOptions: {format: 'yyyy-MM-dd HH:mm'} | c Timestamp
          3.1.0 | logicalType: time | c Time
          3.1.0 | logicalType: timestamp, logicalTypeOptions: {timezone: true} | c timestamp with time zone
          3.1.0 | logicalType: object | c Struct or Map or Json
          3.1.0 | logicalType: decimal | c Fractional
          3.1.0 | logicalType: strng | c strng
          3.0.0 | logicalType: object, physicalType: Flag | c Flag
          3.0.0 | logicalType: string, physicalType: 'varchar[15]' | c varchar(15)
          3.0.0 | logicalType: string, physicalType: 'varchar[2147483647]' | c String
          3.1.0 | logicalType: integer, physicalType: '3' | c Integral
          3.1.0 | physicalName: d, required: true | d not null
          3.1.0 | physicalType: json, properties: [{name: a}] | c Json
          3.1.0 | physicalType: record, properties: [{name: a, required: true}] | c Struct, c.a
          3.1.0 | physicalType: list, items: {properties: [{name: a, physicalType: int}]} | c Array, c.element (optional), c.element.a int
          3.1.0 | physicalType: 'array<bigint>', items: {logicalType: number} | c Array, c.element bigint (optional)
          3.2.0 | logicalType: map, map: {value: {logicalType: integer}} | c Map, c.value Integral (optional)
          3.2.0 | logicalType: string, enum: [{value: a}, {value: b}] | c String with the labels [a, b]
          3.2.0 | logicalType: number, semanticType: measure | ""
          """)
  void aPropertyAsksFor(String version, String property, String expected) {
    Contracts contracts =
        read(
            "apiVersion: v%s\nkind: DataContract\nschema: [{name: t, properties: [{name: c, %s}]}]"
                .formatted(version, property));

    assertThat(String.join(", ", fields(contracts))).isEqualTo(expected);
  }

  @Test
  void eachObjectIsATableWithTheKeysThatItsKindCanHave() {
    Contracts contracts =
        read(
            ODCS
                + """
                servers: [{server: prod, type: postgres, schema: public}]
                team: [{username: ada}]
                schema:
                  - name: Order lines
                    physicalName: lake.sales.lines
                    quality: [{metric: rowCount, mustBeGreaterThan: 0}]
                    properties: &columns
                      - {name: n, primaryKey: true, primaryKeyPosition: 2, requierd: true}
                      - {name: id, primaryKey: true, primaryKeyPosition: 1, required: true}
                      - {name: code, primaryKey: false, primaryKeyPosition: -1, unique: true}
                  - {name: recent, physicalType: view, properties: *columns}
                  - {name: lines.v1, physicalType: topic, properties: *columns}
                """);

    assertThat(words(contracts))
        .containsExactly(
            "sales.lines [n, id not null, code], primary key [id, n], unique keys [[code]]",
            "recent [n, id, code]",
            "\"lines.v1\" [n, id not null, code]");
    assertThat(contracts.skipped())
        .containsExactly(
            "servers",
            "team",
            "quality",
            "requierd",
            "constraints of views",
            "keys of files and topics");
  }

  @Test
  void theItemsOfSnowflakesArraysAreNotInItsCatalog() {
    String schema =
        "schema: [{name: t, properties: [{name: c, physicalType: ARRAY, items: {logicalType: integer}}]}]";

    assertThat(fields(read(ODCS + "servers: [{type: snowflake}]\n" + schema)))
        .containsExactly("c Array");
    assertThat(fields(read(ODCS + schema)))
        .containsExactly("c Array", "c.element Integral (optional)");
  }

  @Test
  void jsonAndSeveralDocumentsAreRead() {
    write(
        "a.json",
        "{\n\t\"kind\": \"DataContract\", \"apiVersion\": \"v3.0.1\", \"schema\": [{\"name\": \"a\"}]}");
    write("b.yaml", ODCS + "schema: [{name: b}]\n---\n" + ODCS + "schema: [{name: c}]\n---\n");

    assertThat(words(Contracts.read(folder))).containsExactly("a []", "b []", "c []");
  }

  @Test
  void variablesComeFromTheEnvironmentOrTheirDefault() {
    Path file = write("a.yaml", ODCS + "schema:\n  - name: ${LAYER:-gold}.${SHOP_TABLE}");

    assertThat(words(ContractReader.withEnvironment(Map.of("SHOP_TABLE", "t")).odcs(file)))
        .containsExactly("gold.t []");
    assertRefused(
        "a.yaml",
        ODCS + "schema:\n  - name: ${SHOP_TABLE}",
        ", line 4: the environment variable SHOP_TABLE is not set");
  }

  @Test
  void otherStandardsAndVersionsAreNamed() {
    assertRefused(
        "a.yaml",
        "kind: DataContract\napiVersion: v2.2.2\ndataset: []",
        ", line 2: it follows version 2");
    assertRefused(
        "b.yaml",
        "kind: DataContract\napiVersion: v4.0.0",
        ", line 2: \"apiVersion\" should be a version 3");
    assertRefused(
        "c.yaml",
        "dataContractSpecification: 1.1.0\nmodels: {orders: {fields: {}}}",
        ", line 1: it follows the Data Contract Specification");
  }

  @Test
  void aSlipIsRefusedWithItsLine() {
    String table = ODCS + "schema:\n  - name: t\n    properties:\n      - name: a\n";
    assertRefused(
        "a.yaml",
        table + "        required: maybe",
        ", line 7: \"required\" should be true or false, but is \"maybe\"");
    assertRefused(
        "b.yaml", table + "      - name: a", ", line 7: there are two properties named a");
    assertRefused("c.yaml", table + "      - logicalType: date", ", line 7: \"name\" is missing");
    assertRefused(
        "d.yaml",
        table + "        physicalType: [int]",
        ", line 7: \"physicalType\" should be a single value");
    assertRefused("orders.odcs.yaml", "", ": it is empty");
    assertRefused("e.yaml", ODCS + "schema:\n  t: {}", ", line 4: \"schema\" should be a list");
  }
}
