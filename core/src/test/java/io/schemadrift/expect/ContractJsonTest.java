package io.schemadrift.expect;

import static io.schemadrift.expect.ExpectedField.forbidden;
import static io.schemadrift.expect.ExpectedField.optional;
import static io.schemadrift.expect.ExpectedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.expect.fields.FieldJson;
import io.schemadrift.json.CheckedInFiles;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractJsonTest {
  private static final ExpectedSchema CONTRACT =
      ExpectedSchema.builder()
          .field(required("id").ofType(FieldType.INTEGRAL).nullable(false))
          .field("customer")
          .field(required("total").ofExactType("numeric(12,2)"))
          .field(optional("place").ofExactType("geometry").nullable(true))
          .field("address.zip", FieldType.STRING)
          .field(forbidden("card_number"))
          .allowOtherFields(false)
          .requireOrder(true)
          .primaryKey("id")
          .build();

  @TempDir Path directory;

  @Test
  void formatVersionOneKeepsOpening() throws Exception {
    ExpectedSchema written =
        ExpectedSchema.builder()
            .field(required("id").ofType(FieldType.INTEGRAL).nullable(false))
            .field("customer")
            .field(required("total").ofExactType("numeric(12,2)"))
            .field(optional("place").ofExactType("geometry").nullable(true))
            .field("address.zip", FieldType.STRING)
            .field(forbidden("card_number"))
            .field("weight", FieldType.FRACTIONAL)
            .field("paid", FieldType.BOOLEAN)
            .field("scan", FieldType.BINARY)
            .field("due", FieldType.DATE)
            .field("slot", FieldType.TIME)
            .field("placed", FieldType.TIMESTAMP)
            .field("term", FieldType.INTERVAL)
            .field("token", FieldType.UUID)
            .field("extras", FieldType.JSON)
            .field("invoice", FieldType.XML)
            .field("items", FieldType.ARRAY)
            .field("tags", FieldType.MAP)
            .field("address", FieldType.STRUCT)
            .field("payment", FieldType.UNION)
            .field("route", FieldType.OTHER)
            .allowOtherFields(false)
            .requireOrder(true)
            .primaryKey("id")
            .build();

    try (InputStream in = ContractJsonTest.class.getResourceAsStream("contract-v1.json")) {
      assertThat(ContractJson.read(in)).isEqualTo(written);
    }
    assertThat(CheckedInFiles.sha256(ContractJson.class, "contract-v1.json"))
        .as("the file is never edited")
        .isEqualTo("6368152bb5cd7551cd53a5f4cfc85dbdf84096d7587dbf0e9edfff7df222c62a");
  }

  @Test
  void formatVersionTwoKeepsOpening() throws Exception {
    Path pinned = Path.of("src/test/resources/io/schemadrift/expect");
    ExpectedSchema written =
        ExpectedSchema.builder()
            .table("sales", "orders")
            .uniqueKey("shop", "number")
            .mayBeDerived(true)
            .field(ExpectedField.required("status").withLabels(List.of("new", "paid")))
            .field(ExpectedField.required("number").ofType(FieldType.STRING).withMaxLength(12))
            .build();

    assertThat(ContractJson.read(pinned.resolve("contract-v2.json"))).isEqualTo(written);
    assertThat(pinned.resolve("contract-v2.json")).hasContent(ContractJson.write(written));
    assertThat(Contracts.read(pinned.resolve("contracts-v2.json")).list())
        .containsExactly(
            ExpectedSchema.builder().table("sales.orders").field("id").build(),
            ExpectedSchema.builder().table("customers").build());
    assertThat(CheckedInFiles.sha256(ContractJson.class, "contract-v2.json"))
        .isEqualTo("fb98afacc14921a8a698cbd00557b803282310ec71662b82cc6ef03b86f6adf0");
    assertThat(CheckedInFiles.sha256(ContractJson.class, "contracts-v2.json"))
        .isEqualTo("f4996efb746db200f6e5e4e3732d5e2df9f24f80409b9f97c637d3ad5523a253");
  }

  @Test
  void everyVersionHasAFileAndTheLatestUsesEveryKeyAndWord() throws IOException {
    CheckedInFiles file = CheckedInFiles.all(ContractJson.class, ContractJson.FORMAT);

    file.usesKeys(FieldJson.KEYS, "fields");
    file.usesWords(FieldType.class, "fields.type");
    file.usesWords(ExpectedField.Presence.class, "fields.presence");
  }

  @Test
  void aFileHasALineForEachField() {
    Path file = directory.resolve("contract.json");
    ContractJson.write(CONTRACT, file);
    assertThat(ContractJson.read(file)).isEqualTo(CONTRACT);
    assertThat(file)
        .hasContent(
            """
            {
              "format_version": 1,
              "allow_other_fields": false,
              "require_order": true,
              "primary_key": ["id"],
              "fields": [
                {"name": "id", "type": "integral", "nullable": false},
                {"name": "customer"},
                {"name": "total", "exact_type": "numeric(12,2)"},
                {"name": "place", "presence": "optional", "custom_type": "geometry", "nullable": true},
                {"name": "address.zip", "type": "string"},
                {"name": "card_number", "presence": "forbidden"}
              ]
            }
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileAsWindowsSavesItReadsLikeACleanOne(String charset) throws IOException {
    String text =
        ContractJson.write(CONTRACT)
            .replace("\n", "\r\n")
            .replace("integral", "Integral")
            .replace("optional", "OPTIONAL");
    Path file = directory.resolve("contract.json");
    Files.writeString(file, "\uFEFF" + text, Charset.forName(charset));
    assertThat(ContractJson.read(file)).isEqualTo(CONTRACT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"name": "a", "nulable": true}                  | unknown key "nulable". Did you mean "nullable"?
          {"name": "a", "type": "fractonal"}              | unknown type "fractonal". Did you mean "fractional"?
          {"name": "a", "type": "bigint"}                 | unknown type "bigint". Did you mean "integral"? For one SQL type, use the key "exact_type"
          {"name": "a", "exact_type": "VARCHR(20)"}       | unknown type "VARCHR(20)". Did you mean "varchar"? For a type of your own
          {"name": "a", "exact_type": "array<bigit>"}     | unknown type "bigit". Did you mean "bigint"?
          {"name": "a", "exact_type": "numeric(12,"}      | cannot read the type "numeric(12,". Check what follows "numeric"
          {"name": "a", "presence": "optinal"}            | unknown presence "optinal". Did you mean "optional"?
          {"name": "a", "nullable": "no"}                 | expected true or false, but found a string
          {"name": "a", "description": {}}                | expected a string, but found an object
          {"type": "date"}                                | "name" is missing
          {"name": "a", "type": "date", "exact_type": "date"}       | has both a type and an exact type
          {"name": "a", "custom_type": "x", "exact_type": "date"}   | both "exact_type" and "custom_type"
          {"name": "a", "nullable": true, "presence": "forbidden"}  | is forbidden, so it can have no type
          "first"                                         | The field first is declared twice
          """)
  void aMistakeInAFieldIsNamedWithItsPlace(String field, String problem) {
    String json = "{\"format_version\": 1,\n\"fields\": [\"first\",\n" + field + "\n]}";
    assertThatThrownBy(() -> ContractJson.read(json))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("at fields[1]")
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"format_version": 1}                                   | "fields" is missing
          {"fields": []}                                          | "format_version" is missing
          {"format_version": 3, "fields": [], "rules": []}        | Upgrade SchemaDrift
          {"format_version": 1, "fields": [], "primary_key": []}  | needs one or more distinct columns
          {"format_version": 1, "fields": [], "primaryKey": []}   | Did you mean "primary_key"?
          """)
  void aMistakeInTheDocumentIsNamed(String json, String problem) {
    assertThatThrownBy(() -> ContractJson.read(json)).hasMessageContaining(problem);
  }

  @Test
  void aContractAndASnapshotAreNotTakenForEachOther() {
    assertThatThrownBy(() -> ContractJson.read(SchemaJson.write(Snapshot.of())))
        .hasMessageContaining("it holds a snapshot, not a contract");
    assertThatThrownBy(() -> SchemaJson.readSnapshot(ContractJson.write(CONTRACT)))
        .hasMessageContaining("it holds a contract, not a snapshot");
  }
}
