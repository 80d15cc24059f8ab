package io.schemadrift.sql.dbt;

import static io.schemadrift.sql.dbt.DbtManifestTest.COMPILED;
import static io.schemadrift.sql.dbt.DbtManifestTest.PARSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the reader and the manifests that it is tested on to dbt's JSON Schema. */
class DbtSchemaTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static final String EVERY = "resource_type name original_file_path config/enabled";
  private static final String CODE = " language raw_code compiled_code depends_on/nodes";

  /** The fields that the reader uses, by resource type. */
  private static final Map<String, String> USED =
      Map.of(
          "source",
          EVERY + " schema identifier",
          "seed",
          EVERY + " schema alias",
          "model",
          EVERY + " schema alias config/materialized" + CODE,
          "snapshot",
          EVERY + " schema alias config/snapshot_meta_column_names" + CODE,
          "metric",
          "resource_type depends_on/nodes",
          "semantic_model",
          "resource_type depends_on/nodes",
          "exposure",
          EVERY + " depends_on/nodes");

  /** dbt writes this setting of a snapshot, and its schema allows it without naming it. */
  private static final String UNDECLARED = "config/hard_deletes";

  private static final String USED_METADATA = "dbt_schema_version adapter_type";
  private static final List<String> SECTIONS =
      List.of("nodes", "sources", "exposures", "metrics", "semantic_models");

  private static JsonNode schema;
  private static Schema validator;

  @BeforeAll
  static void readSchema() throws IOException {
    Path file = Path.of("src/test/resources/dbt/schema/manifest-v12.json.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      schema = JSON.readTree(in);
    }
    validator =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(schema);
  }

  static List<Path> manifests() {
    return List.of(COMPILED, PARSED, Path.of("../../examples/dbt/shop/manifest.json"));
  }

  @ParameterizedTest
  @MethodSource("manifests")
  void theManifestIsValid(Path file) throws IOException {
    JsonNode manifest = JSON.readTree(file.toFile());

    assertThat(manifest.at("/metadata/dbt_schema_version")).isEqualTo(schema.get("$id"));
    assertThat(validator.validate(manifest)).isEmpty();
  }

  @Test
  void theValidatorNoticesAFieldOfAnotherName() throws IOException {
    String text = Files.readString(COMPILED).replace("compiled_code", "compiled_sql");

    assertThat(validator.validate(JSON.readTree(text))).isNotEmpty();
  }

  @Test
  void theSchemaDeclaresEachFieldThatIsUsed() {
    assertDeclared(schema.at("/properties/metadata"), USED_METADATA);
    USED.forEach((type, fields) -> assertDeclared(definitionOf(type), fields));
  }

  @ParameterizedTest
  @MethodSource("manifests")
  void noOtherFieldIsUsed(Path file, @TempDir Path folder) throws IOException {
    JsonNode whole = JSON.readTree(file.toFile());
    ObjectNode pruned = JSON.createObjectNode();
    pruned.set("metadata", only(USED_METADATA, whole.get("metadata")));
    for (String section : SECTIONS) {
      ObjectNode nodes = pruned.putObject(section);
      for (Map.Entry<String, JsonNode> node : whole.get(section).properties()) {
        String type = node.getValue().get("resource_type").asText();
        String fields = USED.getOrDefault(type, "resource_type") + " " + UNDECLARED;
        nodes.set(node.getKey(), only(fields, node.getValue()));
      }
    }
    Path small = Files.writeString(folder.resolve("manifest.json"), pruned.toString());

    assertThat(DbtManifest.read(small).nodes())
        .containsExactlyInAnyOrderElementsOf(DbtManifest.read(file).nodes());
  }

  private static JsonNode definitionOf(String type) {
    String title = "(?i)" + type.replace("_", "") + "(Definition)?";
    return SECTIONS.stream()
        .map(section -> schema.at("/properties/" + section + "/additionalProperties"))
        .flatMap(node -> node.has("anyOf") ? node.get("anyOf").valueStream() : Stream.of(node))
        .filter(node -> node.get("title").asText().matches(title))
        .findFirst()
        .orElseThrow();
  }

  private static void assertDeclared(JsonNode definition, String fields) {
    assertThat(fields.split(" "))
        .as("fields of %s", definition.get("title"))
        .allMatch(
            path -> definition.at(("/" + path).replace("/", "/properties/")).isObject(),
            "declared");
  }

  private static ObjectNode only(String fields, JsonNode node) {
    ObjectNode kept = JSON.createObjectNode();
    Stream.of(fields.split(" "))
        .map(path -> JsonPointer.compile("/" + path))
        .filter(path -> !node.at(path).isMissingNode())
        .forEach(
            path ->
                kept.withObject(path.head()).set(path.last().getMatchingProperty(), node.at(path)));
    return kept;
  }
}
