package io.schemadrift.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No library writes these, so they are typed, with single quotes for JSON's double ones. */
class MalformedSchemasTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          spark | ~~ | $ | it is empty
          spark | [] | $ | expected an object, but found an array
          spark | {'type':'record','fields':[]} | $.type | expected "struct"
          spark | {'type':'struct','fields':[]} {} | $ | more after the end
          spark | {'type':'struct','type':'struct'} | $.type | Duplicate field
          spark | {'type':'struct','fields':[{'name':'a',}]} | $.fields[0].name | invalid JSON
          spark | {'type':'struct','fields':[{'name':'a'}]} | $.fields[0] | "type" is missing
          spark | {'type':'struct','fields':[{'name':'a','type':'decimal(x)'}]} | $.fields[0].type | decimal(precision,scale)
          spark | {'type':'struct','fields':[{'name':'a','type':'long','nullable':'no'}]} | $.fields[0].nullable | true or false
          spark | {'type':'struct','fields':[{'name':'a','type':'long','required':true}]} | $.fields[0] | IcebergSchemas
          spark | {'type':'struct','fields':[{'name':'a','type':'long'},{'name':'a','type':'long'}]} | $.fields[1] | two fields named "a"
          spark | {'commitInfo':{}} {'add':{}} | $ | holds no schema
          spark | {'metaData':{'schemaString':'[]'}} | $.metaData.schemaString | expected an object
          avro | {'type':'record','name':'R','fields':[{'name':'a','type':'Address'}]} | $.fields[0].type | "Address" is neither
          avro | [{'type':'fixed','name':'F','size':1},{'type':'fixed','name':'F','size':2}] | $[1].name | defined twice
          avro | ['int',['long']] | $[1] | cannot hold another union
          avro | ['int','int'] | $[1] | two branches
          avro | {'type':'enum','name':'E','symbols':['A','A']} | $.symbols[1] | two symbols
          avro | {'type':'fixed','name':'F','size':-1} | $.size | 0 or more
          avro | {'type':'array'} | $ | "items" is missing
          iceberg | {'type':'struct','fields':[{'name':'a','type':'int','required':true}]} | $.fields[0] | "id" is missing
          iceberg | {'type':'struct','fields':[],'identifier-field-ids':[7]} | $.identifier-field-ids[0] | has the id 7
          iceberg | {'type':'struct','fields':[{'id':1,'name':'a','required':true,'type':{'type':'list','element-id':1,'element':'int'}}]} | $.fields[0].type.element-id | two fields have the id 1
          iceberg | {'format-version':2,'current-schema-id':1,'schemas':[{'schema-id':0}]} | $.current-schema-id | schema-id 1
          """)
  void anErrorGivesTheCauseAndThePath(String format, String json, String path, String cause) {
    SchemaFormatException error =
        catchThrowableOfType(SchemaFormatException.class, () -> read(format, json));
    assertThat(error).hasMessageContainingAll(cause, path, "lake.events");
    assertThat(error.path()).isEqualTo(path);
  }

  @ParameterizedTest
  @CsvSource({
    "spark, decimal256",
    "spark, time64",
    "spark, string2",
    "iceberg, decimal256",
    "iceberg, fixed2",
    "iceberg, geometry3d"
  })
  void anUnknownTypeThatStartsLikeAKnownOneIsKept(String format, String name) {
    String field = "{'id':1,'name':'a','nullable':true,'required':false,'type':'" + name + "'}";
    assertThat(read(format, "{'type':'struct','fields':[" + field + "]}").column("a").type())
        .isEqualTo(DataType.builder(name, DataType.Kind.OTHER).build());
  }

  @Test
  void anErrorNamesTheFieldAndThePathAndIsSafeToPrint() {
    String json =
        """
        {'type':'struct','fields':[{'name':'place','type':
          {'type':'struct','fields':[
            {'name':'zip\\u001b','type':7}]}}]}
        """;
    assertThatThrownBy(() -> read("spark", json))
        .hasMessage(
            "Cannot read the Spark schema of lake.events: expected a type, but found 7"
                + " (field place.zip\\u001b, at $.fields[0].type.fields[0].type)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark", "avro", "iceberg"})
  void theDeepestTypeIsReadAndADeeperOneRefused(String format) {
    assertThat(Tables.stored(read(format, nested(format, DataType.MAX_DEPTH))).columns())
        .hasSize(1);
    for (int depth : new int[] {DataType.MAX_DEPTH + 1, 20_000}) {
      assertThatThrownBy(() -> read(format, nested(format, depth)))
          .isInstanceOf(SchemaFormatException.class)
          .hasMessageFindingMatch("nests deeper than the limit|[Dd]epth .* exceeds the maximum")
          .hasMessageContaining("$.fields[0].type")
          .message()
          .hasSizeLessThan(700);
    }
  }

  @Test
  void tooManyValuesOrTooLongADefaultAreRefused() {
    assertThatThrownBy(() -> read("avro", "[" + "1,".repeat(Limits.JSON_VALUES) + "1]"))
        .hasMessageContaining("limit of 2,000,000 JSON values");
    String field =
        "{'name':'a','type':'string','default':'" + "x".repeat(Limits.DEFAULT_LENGTH) + "'}";
    assertThatThrownBy(() -> read("avro", "{'type':'record','name':'R','fields':[" + field + "]}"))
        .hasMessageContaining("limit of 1,000,000 characters");
  }

  private static String nested(String format, int depth) {
    String level =
        switch (format) {
          case "spark" -> "{'type':'struct','fields':[{'name':'a','type':";
          case "avro" -> "{'type':'record','name':'R#','fields':[{'name':'a','type':['null',";
          default -> "{'type':'struct','fields':[{'name':'a','id':#,'required':true,'type':";
        };
    StringBuilder json = new StringBuilder();
    for (int i = 0; i < depth; i++) {
      json.append(level.replace("#", Integer.toString(i)));
    }
    return json + "'long'" + (format.equals("avro") ? "]}]}" : "}]}").repeat(depth);
  }

  private static Table read(String format, String typed) {
    String json = typed.replace('\'', '"');
    return switch (format) {
      case "spark" -> SparkSchemas.table(Tables.NAME, json);
      case "avro" -> AvroSchemas.table(Tables.NAME, json);
      default -> IcebergSchemas.table(Tables.NAME, json);
    };
  }
}
