package io.schemadrift.formats.jsonschema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Differ;
import io.schemadrift.formats.JsonSchemas;
import io.schemadrift.formats.SchemaFiles;
import io.schemadrift.formats.SchemaFormatException;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSchemasTest {
  private static final TableName NAME = TableName.of("", "orders");

  private static Table table(String json) {
    return JsonSchemas.table(NAME, json.replace('\'', '"'));
  }

  private static Table withProperty(String schema) {
    return table(
        """
        {'$id': 'https://shop.example/orders.json', 'required': ['a'], 'properties': {'a': %s},
         '$defs': {'a/b c': {'type': 'boolean'}, 'day': {'$anchor': 'day', 'type': 'string', 'format': 'date'},
                   'money': {'$id': 'money.json', '$ref': '#/$defs/n', '$defs': {'n': {'type': 'number'}}},
                   'loop': {'$ref': '#/$defs/loop'}}}
        """
            .formatted(schema));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type': 'integer'}                                       | a bigint not null
          {'type': ['integer', 'number', 'null']}                   | a double
          {'type': 'string', 'maxLength': 20.0}                     | a varchar(20) not null
          {'type': 'string', 'format': 'email', 'nullable': true}   | a string
          {'anyOf': [{'type': 'string', 'format': 'uuid'}, {'type': 'null'}]} | a uuid
          {'allOf': [{'type': 'number'}, {'type': 'integer'}]}      | a bigint not null
          {'type': ['string', 'integer']}                           | a json not null
          {'enum': [1, 2.0]}                                        | a bigint not null
          {'type': 'array', 'items': {'type': 'boolean'}}           | a array<boolean> not null
          {'type': 'object'}                                        | a json not null
          true                                                      | a json
          {'$ref': '#/$defs/a~1b%20c'}                              | a boolean not null
          {'$ref': '#day'}                                          | a date not null
          {'$ref': 'https://shop.example/orders.json#/$defs/day'}   | a date not null
          {'$ref': 'money.json'}                                    | a double not null
          {'$ref': '#/$defs/loop'}                                  | a json
          {'$ref': '#'}                                             | a json
          """)
  void aPropertyBecomesAColumn(String schema, String column) {
    Table table = withProperty(schema);
    assertThat(table.columns()).singleElement().hasToString(column);
    assertThat(table.warnings()).isEmpty();
    Snapshot snapshot = Snapshot.of(table);
    assertThat(SchemaJson.readSnapshot(SchemaJson.write(snapshot))).isEqualTo(snapshot);
  }

  @Test
  void alternativesOfConstantsAreTheLabelsOfAnEnum() {
    Table table = withProperty("{'oneOf': [{'const': 'new'}, {'enum': ['paid', null]}]}");
    assertThat(table.column("a").type().labels()).containsExactly("new", "paid");
  }

  @Test
  void aReferenceToAnotherDocumentIsAnyJsonWithAWarning() {
    Table table = withProperty("{'$ref': 'address.json'}");
    assertThat(table.columns()).singleElement().hasToString("a json");
    assertThat(table.warnings()).singleElement().asString().contains("address.json");
    assertThat(table.warnings().get(0).code()).isEqualTo(Warning.REFERENCES_SKIPPED);
  }

  @Test
  void theRowsOfAnArrayAreItsItems() {
    String json = "{'type': 'array', 'items': {'properties': {'id': {'type': 'integer'}}}}";
    assertThat(table(json).columns()).singleElement().hasToString("id bigint");
  }

  @Test
  void twoVersionsCanBeCompared() {
    String json = "{\"type\": \"object\", \"properties\": {\"a\": {\"enum\": [\"x\"%s]}}}";
    Table before = SchemaFiles.tryParse(NAME, json.formatted("")).orElseThrow();
    Table after = SchemaFiles.tryParse(NAME, json.formatted(", \"y\"")).orElseThrow();
    assertThat(Differ.standard().diff(before, after).changes())
        .singleElement()
        .asString()
        .contains("label", "y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type': 'text'}          | but found "text" (at $.properties.a.type)
          {'$ref': '#/$defs/dya'}   | the document has no "#/$defs/dya"
          {'maxLength': -1}         | (at $.properties.a.maxLength)
          'string'                  | expected an object, but found a string (at $.properties.a)
          """)
  void aMistakeIsNamedWithItsPlace(String schema, String message) {
    assertThatThrownBy(() -> withProperty(schema))
        .isInstanceOf(SchemaFormatException.class)
        .hasMessageContaining(message);
  }

  @Test
  void referencesThatMultiplyOrNeverEndAreRefused() {
    assertThatThrownBy(() -> table(chain(40, "{'allOf': [NEXT, NEXT]}")))
        .hasMessageContaining("the limit of 100,000");
    assertThatThrownBy(() -> table(chain(5000, "NEXT"))).hasMessageContaining("the limit of 200");
  }

  private static String chain(int length, String link) {
    return IntStream.range(0, length)
        .mapToObj(
            n -> "'" + n + "': " + link.replace("NEXT", "{'$ref': '#/$defs/" + (n + 1) + "'}"))
        .collect(
            Collectors.joining(
                ", ", "{'$ref': '#/$defs/0', '$defs': {", ", '" + length + "': {}}}"));
  }
}
