package io.schemadrift.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.json.document.Limits;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadFilesTest {
  private static final String GOOD =
      """
      {
        "format_version": 1,
        "tables": [
          {"schema": "s", "name": "t", "kind": "table", "columns": [
            {"name": "a", "type": "int"},
            {"name": "b", "type": "text"}
          ]}
        ]
      }
      """;

  static String failure(Executable attempt) {
    return assertThrows(SnapshotException.class, attempt).getMessage();
  }

  private static String problemWith(String json) {
    String message = failure(() -> SchemaJson.readSnapshot(json));
    assertThat(message).startsWith("Cannot read the snapshot: ");
    return message.substring("Cannot read the snapshot: ".length());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "type": "text" | "typ": "text" | at tables[0].columns[1].typ: unknown key "typ". Did you mean "type"?
          "type": "text" | "name": "c" | line 6, column 27, at tables[0].columns[1].name: invalid JSON. Duplicate field 'name'
          , "type": "text" | `` | at tables[0].columns[1]: "type" is missing
          "b" | "a" | at tables[0].columns[1]: there are two columns named "a"
          "b" | 5 | at tables[0].columns[1].name: expected a string, but found a number
          "table" | "veiw" | at tables[0].kind: unknown kind of table "veiw". Did you mean "view"?
          "kind": "table" | "indexes": [{}] | at tables[0].indexes[0]: An index needs at least one key
          "text" | {"spelling": "x", "length": 3} | at tables[0].columns[1].type: "length" needs a "kind"
          "text" | {"spelling": "x", "kind": "text", "length": -3} | at tables[0].columns[1].type.length: expected a number from 0 to 9223372036854775807, but found -3
          "tables": [ | "tables": [{"schema": "s", "name": "t"}, | at tables[1]: there are two tables named s.t. The first is tables[0]
          1, | 1, "scope": {"include": ["x.*"]}, | at tables[0]: s.t lies outside the snapshot's scope, [x.*]
          1, | 1, "scope": {"include": ["x."]}, | at scope.include[0]: The pattern 'x.' names no table. Write schema.table, such as public.*
          "format_version": 1, | `` | "format_version" is missing
          1, | 1, "format_version": 1, | line 2, column 40, at format_version: invalid JSON. Duplicate field 'format_version'
          1, | "1", | at format_version: expected a whole number, but found a string
          """)
  void aMistakeIsNamedWithItsPlace(String right, String wrong, String message) {
    assertThat(problemWith(GOOD.replace(right, wrong))).isEqualTo(message);
  }

  @Test
  void aSyntaxErrorHasItsLineAndItsCause() {
    assertThat(problemWith(GOOD.replace("\"int\"},", "\"int\"}")))
        .startsWith("line 6, column ")
        .contains("at tables[0].columns[", "invalid JSON", "expecting comma");
    assertThat(problemWith(GOOD.replace("\"int\"},", "\"int\"],")))
        .startsWith("line 5,")
        .contains("']'");
    assertThat(problemWith(GOOD.replace("1,", "NaN,"))).startsWith("line 2,").contains("NaN");
  }

  @Test
  void aCommentOrALastCommaIsRefusedAtItsLine() {
    assertThat(problemWith("// mine\n" + GOOD)).startsWith("line 1,").endsWith("it is not JSON");
    assertThat(problemWith(GOOD.replace("]}", "] /* mine */}")))
        .startsWith("line 7,")
        .contains("comment");
    assertThat(problemWith(GOOD.replace("\"text\"}", "\"text\",}")))
        .startsWith("line 6,")
        .contains("Unexpected character ('}'");
    assertThat(problemWith(GOOD.replace("\"text\"}", "\"text\"},")))
        .startsWith("line 7,")
        .contains("Unexpected character (']'");
    assertThat(problemWith(GOOD.replace("\"text\"}", "}"))).contains("invalid JSON");
  }

  @Test
  void whatIsNoSnapshotAtAllSaysSo() {
    assertThat(problemWith("")).isEqualTo("it is empty");
    assertThat(problemWith("\uFEFF \r\n")).isEqualTo("it is empty");
    assertThat(problemWith("[]")).endsWith("expected an object, but found an array");
    assertThatThrownBy(() -> SchemaJson.readSnapshot("run/base.json"))
        .hasMessageEndingWith("To read a file, pass a Path");
    assertThat(problemWith("hunter2\n")).endsWith("it is not JSON").doesNotContain("hunter2");
    assertThat(problemWith("{\"type\": \"record\"}"))
        .startsWith("it is not a SchemaDrift snapshot");
    assertThat(problemWith("{\"type\": \"record\", \"fields\": []}"))
        .startsWith("it is not a SchemaDrift snapshot");
    assertThat(problemWith("{\"format_version\": \"1.2\", \"plan\": {}}"))
        .startsWith("it is not a SchemaDrift snapshot");
    assertThat(problemWith("{\"format_version\": 1}")).endsWith("\"tables\" is missing");
  }

  @Test
  void aDocumentOfAnotherKindSaysWhatItIs() throws IOException {
    String diff = SchemaJson.write(Shop.diff());
    String snapshot = SchemaJson.write(Shop.snapshot());
    String sortedSnapshot = JsonLawsTest.sorted(snapshot);

    assertThat(problemWith(diff)).isEqualTo("it holds a diff, not a snapshot");
    assertThat(problemWith(JsonLawsTest.sorted(diff))).isEqualTo("it holds a diff, not a snapshot");
    assertThat(failure(() -> SchemaJson.readDiff(snapshot))).endsWith("a snapshot, not a diff");
    assertThat(failure(() -> SchemaJson.readDiff(sortedSnapshot)))
        .endsWith("a snapshot, not a diff");
    assertThat(failure(() -> SchemaJson.readTable(snapshot))).endsWith("a snapshot, not a table");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"format_version\": 3, \"tables\": []}",
        "{\"tables\": [], \"format_version\": 3}",
        "{\"triggers\": [{\"format_version\": 1}], \"format_version\": 3, \"tables\": []}",
        "{\"tables\": [{\"kind\": \"stream\", \"more\": [[{}]]}], \"format_version\": 3}",
        "{\"tables\": {\"by\": \"name\"}, \"format_version\": 3}",
        "{\"changes\": [], \"format_version\": 3}",
        "{\"format_version\": 3, not even JSON"
      })
  void aNewerVersionIsReportedWhereverItStands(String json) {
    assertThat(problemWith(json))
        .contains("at format_version: it has format version 3", "up to version 2", "Upgrade");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "}", "x", "1"})
  void nothingMayFollowTheDocument(String more) {
    assertThat(problemWith(GOOD + more))
        .startsWith("line 10, column ")
        .endsWith("there is more after the end of the document");
  }

  @Test
  void aTruncatedFileSaysWhereItEnds() {
    assertThat(problemWith(GOOD.substring(0, GOOD.indexOf("ext"))))
        .isEqualTo(
            "line 6, column 31, at tables[0].columns[1].type: it ends too early, so it is truncated");
  }

  @Test
  void aConflictMarkerIsRefusedAtItsLine() {
    int line6 = GOOD.indexOf("      {\"name\": \"b\"");

    assertThat(problemWith(GOOD.substring(0, line6) + "<<<<<<< HEAD\n" + GOOD.substring(line6)))
        .startsWith("line 6,")
        .contains("'<'");
    assertThat(problemWith("<<<<<<< HEAD\n" + GOOD)).startsWith("line 1,");
    assertThat(problemWith(GOOD + "=======\n")).startsWith("line 10,");
  }

  @Test
  void bytesThatAreNotUtf8AreNamedWithTheirPlace() {
    byte[] latin1 = GOOD.replace("\"b\"", "\"größe\"").getBytes(ISO_8859_1);
    byte[] cut = "{\"database\": \"ö".getBytes(UTF_8);

    assertThat(failure(() -> SchemaJson.readSnapshot(new ByteArrayInputStream(latin1))))
        .contains("line 6,", "at tables[0].columns[1].name", "Invalid UTF-8", "byte 0x");
    assertThat(
            failure(
                () -> SchemaJson.readSnapshot(new ByteArrayInputStream(cut, 0, cut.length - 1))))
        .endsWith("so it is truncated");
  }

  @Test
  void aMessageCannotSteerATerminalOrFloodIt() {
    String key = "\\u001b[2J" + "x".repeat(10_000);

    assertThat(problemWith(GOOD.replace("kind", key)))
        .contains("\\u001b[2J", "Did you mean")
        .doesNotContain("\u001b")
        .hasSizeLessThan(700);
  }

  @Test
  void theLongestStringRoundTripsAndALongerOneIsNeitherWrittenNorRead() {
    String longest = "x".repeat(Limits.STRING_LENGTH);
    Snapshot fits = Snapshot.builder().database(longest).build();
    String json = SchemaJson.write(fits);

    assertThat(SchemaJson.readSnapshot(json).equals(fits)).isTrue();
    assertThat(failure(() -> SchemaJson.write(Snapshot.builder().database(longest + "x").build())))
        .endsWith("at /database: a string is longer than the limit of 16,000,000 characters");
    assertThat(problemWith(json.replaceFirst("xx", "xxx")))
        .contains("at database", "exceeds the maximum", "16000000");
  }

  @Test
  void theDeepestTypeRoundTripsAndDeeperNestingIsRefused() {
    DataType type = DataType.parse("int");
    for (int depth = 1; depth < DataType.MAX_DEPTH; depth++) {
      type = DataType.structOf(Column.of("f", type));
    }
    Snapshot deepest = Snapshot.of(Table.builder(Shop.ORDERS).column(Column.of("c", type)).build());
    String level = "{\"spelling\": \"d\", \"base\": ";

    assertThat(SchemaJson.readSnapshot(SchemaJson.write(deepest))).isEqualTo(deepest);
    assertThat(
            problemWith(GOOD.replace("\"int\"", level.repeat(100) + "\"int\"" + "}".repeat(100))))
        .endsWith("A type may nest at most 100 levels deep");
    assertThat(problemWith(GOOD.replace("\"int\"", level.repeat(100_000))))
        .contains("exceeds the maximum", "400");
  }
}
