package io.schemadrift.contracts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.ContractJson;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.Violation;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Core reads JSON Schema. It is tested here, beside a validator and a database. */
class JsonSchemaTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static final String ORDERS =
      """
      {'type': 'object', 'additionalProperties': false, 'required': ['id', 'note', 'address'],
       'properties': {
         'id': {'type': 'integer', 'minimum': 1},
         'total': {'type': 'number'},
         'note': {'type': ['string', 'null'], 'maxLength': 20},
         'status': {'enum': ['new', 'paid']},
         'placed': {'type': 'string', 'format': 'date-time'},
         'tags': {'type': 'array', 'items': {'type': 'string'}},
         'address': {'$ref': '#/$defs/address'},
         'seller': {'$ref': 'seller.json'}},
       '$defs': {'address': {'required': ['zip'], 'properties': {'zip': {'type': 'string'}}, 'type': 'object'}}}
      """;

  private static final String TABLE =
      """
      create table orders (id bigint not null, total numeric(9,2), note varchar(20),
        status enum('paid', 'new'), placed timestamp, tags varchar array,
        address row(zip varchar(5)) not null, seller int)
      """;

  @TempDir Path folder;

  private Path file(String name, String schema) throws IOException {
    return Files.writeString(folder.resolve(name), schema.replace('\'', '"'));
  }

  private ExpectedSchema contract(String schema) throws IOException {
    return Contracts.read(file("orders.schema.json", schema)).list().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          numeric(9,2)        | int               |
          enum('paid', 'new') | varchar(9)        |
          row(zip varchar(5)) | json              |
          varchar array       | json              |
          total numeric(9,2), | ``                |
          bigint not null     | bigint            | The field [id] should be not null, but is nullable
          note varchar(20),   | ``                | The required field [note] is not present
          varchar(20)         | varchar(30)       | The field [note] should be String of length 20
          numeric(9,2)        | boolean           | The field [total] should be Fractional or Integral
          'paid', 'new'       | 'new'             | lacks [paid]
          timestamp           | date              | The field [placed] should be Timestamp
          varchar array       | int array         | The field [tags.element] should be String
          zip varchar(5)      | zip int           | The field [address.zip] should be String
          seller int          | seller int, x int | The unexpected field [X] is present
          """)
  void aRealTableIsHeldToIt(String part, String replacement, String violation) throws Exception {
    String url = "jdbc:h2:mem:" + UUID.randomUUID();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(TABLE.replace(part, replacement));
      List<Violation> found =
          contract(ORDERS).violations(JdbcSource.of(url).snapshot().table("orders"));
      if (violation == null) {
        assertThat(found).isEmpty();
      } else {
        assertThat(found).singleElement().asString().contains(violation);
      }
    }
  }

  /** A column meets the contract exactly if the validator takes a value of its type. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type': 'number'}",
        "{'type': ['integer', 'null']}",
        "{'type': ['number', 'string'], 'allOf': [{'type': ['integer', 'boolean', 'null']}]}",
        "{'oneOf': [{'type': 'null'}, {'type': 'boolean'}]}",
        "{'anyOf': [{'type': 'integer'}, {'type': 'number'}, false]}",
        "{'type': ['string', 'null'], 'enum': ['x', 1]}",
        "{'enum': [1, null]}",
        "{'const': true}",
        "{'$ref': '#/$defs/flag', 'type': 'boolean'}",
        "{'$ref': '#/properties/a/anyOf/1', 'anyOf': [{'type': 'null'}, {'type': 'string'}]}"
      })
  void theValidatorAgreesInEachDraft(String property) throws Exception {
    Map<String, String> values =
        Map.of("bigint", "1", "double", "1.5", "text", "\"x\"", "boolean", "true");
    for (SpecificationVersion draft :
        List.of(SpecificationVersion.DRAFT_7, SpecificationVersion.DRAFT_2020_12)) {
      String schema =
          "{'$schema': '%s', 'required': ['a'], 'properties': {'a': %s}, '$defs': {'flag': {'type': ['boolean', 'null']}}}"
              .formatted(draft.getDialectId(), property)
              .replace('\'', '"');
      Schema validator = SchemaRegistry.withDefaultDialect(draft).getSchema(schema);
      boolean takesNull = validator.validate(JSON.readTree("{\"a\": null}")).isEmpty();
      for (Map.Entry<String, String> value : values.entrySet()) {
        boolean takes =
            validator.validate(JSON.readTree("{\"a\": " + value.getValue() + "}")).isEmpty();
        assertThat(meets(schema, value.getKey(), false)).as(draft + " " + value).isEqualTo(takes);
        if (takes) {
          assertThat(meets(schema, value.getKey(), true)).as(draft + " null").isEqualTo(takesNull);
        }
      }
    }
  }

  private boolean meets(String schema, String type, boolean nullable) throws IOException {
    Column column = Column.builder("a", DataType.parse(type)).nullable(nullable).build();
    return contract(schema)
        .violations(Table.builder(TableName.of("", "t")).column(column).build())
        .isEmpty();
  }

  @Test
  void aFolderNamesItsTablesAndMayHoldBareDefinitions() throws IOException {
    file("orders.schema.json", ORDERS);
    Path common =
        file("common.json", "{'$schema': 'http://json-schema.org/draft-07/schema#', '$defs': {}}");
    Contracts contracts = Contracts.read(folder);
    assertThat(contracts.list()).singleElement().matches(one -> one.table().get().equals("orders"));
    assertThat(contracts.skipped()).containsExactly("minimum", "the reference to seller.json");
    assertThatThrownBy(() -> Contracts.read(common))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("common.json: it describes no object with properties");
  }

  @Test
  void itsContractCanBeKeptInAContractFile() throws IOException {
    ExpectedSchema contract = contract(ORDERS);
    assertThat(ContractJson.read(ContractJson.write(contract))).isEqualTo(contract);
  }

  @Test
  void integerToNumberRisksReadersAndTheWayBackBreaksWriters() throws IOException {
    Contracts integer = Contracts.of(contract(ORDERS.replace("'number'", "'integer'")));
    Contracts number = Contracts.of(contract(ORDERS));
    assertThat(integer.diff(number).changes())
        .singleElement()
        .matches(
            change ->
                change.impactOn(Audience.READERS) == Impact.RISKY
                    && change.impactOn(Audience.WRITERS) == Impact.SAFE);
    assertThat(number.diff(integer).changes())
        .singleElement()
        .matches(change -> change.impactOn(Audience.WRITERS) == Impact.BREAKING);
  }
}
