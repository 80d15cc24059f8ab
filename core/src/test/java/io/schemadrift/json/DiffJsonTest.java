package io.schemadrift.json;

import static io.schemadrift.json.BadFilesTest.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffJsonTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static String minimal(String type, String column, String details) {
    return """
        {"format_version": 1, "warnings": [], "changes": [{
          "change_type": "%s", "schema": "s", "table": "t", %s "details": %s,
          "impact": {"readers": "breaking", "writers": "safe"}}]}
        """
        .formatted(
            type,
            column == null
                ? ""
                : "\"column_path\": [\"%s\"], \"column_name\": \"%s\",".formatted(column, column),
            details);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          column_added | c | {"new_type": "int", "nullable": false, "new_default": "0", "new_position": 3} | column c added: int not null default 0
          column_removed | c | {"old_type": "int", "nullable": true} | column c removed
          column_removed | c | {} | column c removed
          column_renamed | c | {"old_name": "b", "confidence": 0.9, "evidence": ["same type"]} | column b renamed to c
          column_type_changed | c | {"old_type": "int", "new_type": "bigint"} | column c changed type from int to bigint
          column_nullability_changed | c | {"nullable": false} | column c became required
          column_default_changed | c | {"old_default": null, "new_default": "1"} | column c changed default from none to 1
          column_generation_changed | c | {"old_generation": null, "new_generation": "serial"} | column c changed generation from none to serial
          column_moved | c | {"old_position": 1, "new_position": 2} | column c moved from position 1 to 2
          comment_changed | c | {"old_comment": "a", "new_comment": null} | column c changed comment from "a" to none
          comment_changed | | {"old_comment": null, "new_comment": "b"} | comment changed from none to "b"
          table_created | | {"kind": "view"} | view created
          table_dropped | | {"may_be_lost_access": true} | table dropped
          table_renamed | | {"old_name": "u"} | table renamed from s.u
          table_renamed | | {"old_name": "t", "old_schema": "r", "kind": "view"} | view renamed from r.t
          table_kind_changed | | {"old_kind": "table", "new_kind": "view"} | kind changed from table to view
          table_partitioning_changed | | {"old_partitioning": null, "new_partitioning": "HASH (a)"} | partitioning changed from none to HASH (a)
          view_definition_changed | | {"kind": "view", "old_definition": "a", "new_definition": "b"} | query of the view changed
          index_added | | {"definition": "index (a)", "index": {"keys": ["a"]}} | index (a) added
          """)
  void aChangeWithOnlyItsDetailsIsDescribedAndRewrittenWhole(
      String type, String column, String details, String description) throws IOException {
    Diff diff = SchemaJson.readDiff(minimal(type, column, details));
    String rewritten = SchemaJson.write(diff);

    assertThat(diff.changes().get(0).description()).isEqualTo(description);
    assertThat(diff.changes().get(0).impactOn(Audience.READERS)).isEqualTo(Impact.BREAKING);
    assertThat(JSON.readTree(rewritten).at("/changes/0/details")).isEqualTo(JSON.readTree(details));
    assertThat(SchemaJson.readDiff(rewritten)).isEqualTo(diff);
  }

  @Test
  void aDiffKeepsItsDescriptionsWithoutTheModelValues() throws IOException {
    JsonNode tree = JSON.readTree(SchemaJson.write(Shop.diff()));
    List<String> kept =
        List.of("change_type", "schema", "table", "column_path", "details", "impact");
    tree.get("changes").forEach(change -> ((ObjectNode) change).retain(kept));

    assertThat(SchemaJson.readDiff(tree.toString())).hasToString(Shop.diff().toString());
  }

  @ParameterizedTest
  @CsvSource({
    "table_added, , TABLE_CREATED",
    "column_dropped, c, COLUMN_REMOVED",
    "Column_Type_Altered, c, COLUMN_TYPE_CHANGED"
  })
  void synonymsAreRead(String word, String column, ChangeType type) {
    assertThat(SchemaJson.readDiff(minimal(word, column, "{}")).changes())
        .extracting(Change::type)
        .containsExactly(type);
  }

  @Test
  void typesOfOneSpellingShowWhatDiffers() throws IOException {
    Column before = Column.of("c", DataType.builder("mood").labels(List.of("ok")).build());
    Column after = Column.of("c", DataType.builder("mood").labels(List.of("ok", "sad")).build());
    Change change =
        Shop.judged(
            Change.builder(ChangeType.COLUMN_TYPE_CHANGED, Shop.ORDERS)
                .columnPath(List.of("c"))
                .columns(before, after));

    JsonNode tree = JSON.readTree(SchemaJson.write(Diff.of(List.of(change), List.of())));

    assertThat(tree.at("/changes/0/details/old_type").asText()).isEqualTo("mood ('ok')");
    assertThat(tree.at("/changes/0/details/new_type").asText()).isEqualTo("mood ('ok', 'sad')");
  }

  @Test
  void aBadChangeIsNamedWithItsPlace() {
    assertThat(failure(() -> SchemaJson.readDiff(minimal("colum_added", "c", "{}"))))
        .contains("at changes[0].change_type", "Did you mean column_added?");
    assertThat(failure(() -> SchemaJson.readDiff(minimal("column_added", null, "{}"))))
        .endsWith("at changes[0]: column_added needs a column path");
    assertThat(
            failure(
                () -> SchemaJson.readDiff(minimal("table_renamed", null, "{\"confidence\": 2}"))))
        .endsWith("at changes[0]: A confidence lies from 0 to 1, not 2.0");
    assertThat(
            failure(
                () -> SchemaJson.readDiff(minimal("index_added", null, "{\"definition\": \"x\"}"))))
        .endsWith("at changes[0].details: \"definition\" needs a \"constraint\" or an \"index\"");
  }
}
