package io.schemadrift.sql.dbt;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.schemadrift.model.TableName;
import io.schemadrift.sql.dbt.DbtNode.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DbtManifestTest {
  static final Path COMPILED = Path.of("src/test/resources/dbt/compiled.json");
  static final Path PARSED = Path.of("src/test/resources/dbt/parsed.json");

  private static final String METADATA =
      "\"metadata\": {\"dbt_schema_version\": \"https://schemas.getdbt.com/dbt/manifest/v12.json\"}";

  @TempDir Path folder;

  @Test
  void readsEachKindAndLeavesOutTestsHooksAnalysesAndDisabledModels() {
    DbtManifest manifest = DbtManifest.read(COMPILED);

    assertThat(manifest.adapter()).isEqualTo("postgres");
    assertThat(manifest.nodes())
        .extracting(DbtNode::name, DbtNode::kind, DbtNode::relation)
        .containsExactlyInAnyOrder(
            tuple("people", Kind.SOURCE, TableName.of("raw", "users")),
            tuple("events", Kind.SOURCE, TableName.of("raw", "events")),
            tuple("countries", Kind.SEED, TableName.of("analytics", "countries")),
            tuple("stg_users", Kind.MODEL, TableName.of("analytics", "stg_users")),
            tuple("adults", Kind.EPHEMERAL, null),
            tuple("adults_by_country", Kind.MODEL, TableName.of("analytics", "census")),
            tuple("activity", Kind.MODEL, TableName.of("analytics", "activity")),
            tuple("scores", Kind.MODEL, TableName.of("analytics", "scores")),
            tuple("top_scores", Kind.MODEL, TableName.of("analytics", "top_scores")),
            tuple("current_emails", Kind.MODEL, TableName.of("analytics", "current_emails")),
            tuple("email_history", Kind.SNAPSHOT, TableName.of("history", "email_history")),
            tuple("activity_board", Kind.EXPOSURE, null));
  }

  @Test
  void aModelHasBothTextsItsFileAndItsParents() {
    assertThat(node(COMPILED, "stg_users"))
        .isEqualTo(
            new DbtNode(
                "model.kinds.stg_users",
                Kind.MODEL,
                "stg_users",
                TableName.of("analytics", "stg_users"),
                "models/stg_users.sql",
                "select * from \"warehouse\".\"raw\".\"users\"",
                "select * from {{ source('app', 'people') }}",
                List.of("source.kinds.app.people"),
                List.of()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"scores", "activity_board"})
  void aPythonModelAndAnExposureHaveParentsAndNoSql(String name) {
    assertThat(node(COMPILED, name))
        .extracting(DbtNode::compiledSql, DbtNode::rawSql, DbtNode::dependsOn)
        .containsExactly(null, null, List.of("model.kinds.activity"));
  }

  @Test
  void aSnapshotHasTheColumnsThatDbtAddsUnderTheirConfiguredNames() {
    assertThat(node(COMPILED, "email_history").addedColumns())
        .containsExactly("dbt_scd_id", "dbt_updated_at", "since", "dbt_valid_to", "dbt_is_deleted");
  }

  @Test
  void anExposureOfAMetricDependsOnTheModelUnderIt() throws IOException {
    String sections =
        """
        "nodes": {},
        "exposures": {"e": {"resource_type": "exposure", "name": "board", "depends_on": {"nodes": ["ratio"]}}},
        "metrics": {
          "ratio": {"resource_type": "metric", "depends_on": {"nodes": ["sum", "ratio"]}},
          "sum": {"resource_type": "metric", "depends_on": {"nodes": ["orders"]}}},
        "semantic_models": {
          "orders": {"resource_type": "semantic_model", "depends_on": {"nodes": ["model.a.orders"]}}}
        """;

    assertThat(node(save("{" + METADATA + "," + sections + "}"), "board").dependsOn())
        .containsExactly("model.a.orders");
  }

  @Test
  void aModelThatIsOnlyParsedHasNoCompiledSql() {
    assertThat(node(PARSED, "stg_users"))
        .extracting(DbtNode::compiledSql, DbtNode::rawSql)
        .containsExactly(null, "select * from {{ source('app', 'people') }}");
  }

  @Test
  void aDisabledNodeAmongTheOthersIsLeftOut() throws IOException {
    String node = "{\"resource_type\": \"model\", \"config\": {\"enabled\": false}}";
    Path file = save("{" + METADATA + ", \"nodes\": {\"model.a.b\": " + node + "}}");

    assertThat(DbtManifest.read(file).nodes()).isEmpty();
  }

  @Test
  void readsAFileAsEditorsShellsAndPythonSaveIt() throws IOException {
    String text = Files.readString(COMPILED);
    DbtManifest clean = DbtManifest.read(COMPILED);

    assertThat(DbtManifest.read(save("\uFEFF" + text.replace("\n", "\r\n")))).isEqualTo(clean);
    assertThat(DbtManifest.read(Files.writeString(folder.resolve("wide.json"), text, UTF_16)))
        .isEqualTo(clean);
    assertThat(DbtManifest.read(save(text.replace("\"meta\": {}", "\"meta\": {\"x\": NaN}"))))
        .isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(strings = {"v10", "v11"})
  void acceptsAnOlderVersion(String version) throws IOException {
    assertThat(DbtManifest.read(relabelled("manifest/" + version)))
        .isEqualTo(DbtManifest.read(COMPILED));
  }

  @ParameterizedTest
  @CsvSource({
    "manifest/v9, unsupported version v9; v10 (dbt 1.6) to v12 are supported",
    "manifest/v13, unsupported version v13",
    "catalog/v1, not a manifest: it is dbt's catalog file",
    "run-results/v6, not a manifest: it is dbt's run-results file"
  })
  void refusesAnotherVersionOrArtifact(String label, String cause) throws IOException {
    assertRefused(relabelled(label), cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                  | not a manifest: it holds no JSON object
          []                                  | not a manifest: it holds no JSON object
          {"tables": []}                      | not a manifest: it has no metadata
          {"metadata": null}                  | not a manifest: metadata.dbt_schema_version names no
          {METADATA}                          | not a manifest: it has no nodes
          {METADATA, "nodes": []}             | not a manifest: nodes is not an object
          {METADATA, "nodes": {}} {}          | not a manifest: more JSON follows its end
          {METADATA, "nodes": {"m": null}}    | m has no resource_type
          {METADATA, "nodes": {"m": {"resource_type": "model", "name": "m"}}} | m has no alias
          {METADATA, "macros": {"a": [        | bad JSON at line 1, column
          name: shop                          | bad JSON at line 1, column
          """)
  void refusesWhatIsNoManifest(String text, String cause) throws IOException {
    assertRefused(save(text.replace("METADATA", METADATA)), cause);
  }

  @Test
  void refusesBytesThatAreNoText() throws IOException {
    Path file = Files.write(folder.resolve("manifest.json"), new byte[] {0, 0, -1, -2, 7});

    assertRefused(file, "bad JSON");
  }

  @Test
  void aMessageCannotSteerATerminal() throws IOException {
    assertRefused(
        save("{" + METADATA + ", \"nodes\": {\"\\u001b[2J\": {}}}"),
        "\\u001b[2J has no resource_type");
  }

  @Test
  void aMissingFileIsNamed() {
    Path file = folder.resolve("target/manifest.json");

    assertThatThrownBy(() -> DbtManifest.read(file))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll(file.toString(), "no such file", "dbt compile");
  }

  @Test
  void twoHundredMegabytesOfMacrosDocsAndTestsFitASmallHeap() throws Exception {
    Path file = folder.resolve("large.json");
    String entry = "{\"resource_type\": \"test\", \"raw_code\": \"" + "x".repeat(1 << 14) + "\"},";
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("{" + METADATA);
      for (String section : List.of("macros", "docs", "nodes")) {
        out.write(",\"" + section + "\": {");
        for (int i = 0; i < 4_300; i++) {
          out.write("\"" + i + "\": " + entry);
        }
        out.write("\"last\": {\"resource_type\": \"exposure\", \"name\": \"board\"}}");
      }
      out.write("}");
    }
    assertThat(Files.size(file)).isGreaterThan(200 << 20);

    Process small =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx16m",
                "-cp",
                System.getProperty("java.class.path"),
                PrintNames.class.getName(),
                file.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(small.inputReader().lines()).contains("board");
    assertThat(small.waitFor()).isZero();
  }

  static final class PrintNames {
    public static void main(String[] arguments) {
      DbtManifest.read(Path.of(arguments[0])).nodes().forEach(n -> System.out.println(n.name()));
    }
  }

  private static DbtNode node(Path manifest, String name) {
    return DbtManifest.read(manifest).nodes().stream()
        .filter(node -> node.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private Path relabelled(String label) throws IOException {
    return save(Files.readString(COMPILED).replace("/manifest/v12.json", "/" + label + ".json"));
  }

  private Path save(String text) throws IOException {
    return Files.writeString(folder.resolve("manifest.json"), text);
  }

  private static void assertRefused(Path file, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DbtManifest.read(file))
        .withMessageStartingWith("Cannot read the dbt manifest " + file + ": " + cause);
  }
}
