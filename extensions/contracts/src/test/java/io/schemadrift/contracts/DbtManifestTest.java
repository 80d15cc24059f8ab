package io.schemadrift.contracts;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.expect.ContractJson;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedSchema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DbtManifestTest extends ReaderCase {
  static final Path MANIFEST = Path.of("src/test/resources/dbt/manifest.json");
  static final Path PROJECT = Path.of("src/test/resources/dbt/project");

  private static String start(int version, String adapter) {
    return """
        {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v%d.json",
                      "adapter_type": "%s"},
        """
        .formatted(version, adapter);
  }

  @Test
  void aProjectsFilesGiveWhatDbtMakesOfThem() {
    Contracts fromDbt = Contracts.read(MANIFEST);

    assertThat(fromDbt.list()).hasSize(9);
    assertThat(Contracts.read(PROJECT).list())
        .usingRecursiveFieldByFieldElementComparator(
            RecursiveComparisonConfiguration.builder()
                .withIgnoredCollectionOrderInFields("fields")
                .build())
        .containsExactlyInAnyOrderElementsOf(
            fromDbt.list().stream().map(DbtManifestTest::asInAProject).toList());
  }

  /** Only a profile has the target's schema. */
  private static ExpectedSchema asInAProject(ExpectedSchema contract) {
    return contract.toBuilder()
        .table(contract.table().orElseThrow().replace("analytics.", ""))
        .build();
  }

  @Test
  void anOldManifestsTestFindsItsSourceThroughWhatItDependsOn() {
    Path file =
        write(
            "manifest.json",
            start(4, "postgres")
                + """
                "nodes": {"test.p.a": {"resource_type": "test", "config": {"severity": "ERROR"},
                  "test_metadata": {"name": "not_null", "kwargs": {"column_name": "ID"}},
                  "depends_on": {"nodes": ["source.p.s.t"]}}},
                "sources": {"source.p.s.t": {"resource_type": "source", "schema": "s", "identifier": "t",
                  "columns": {"id": {"name": "id", "meta": {"ratio": NaN}}}}},
                "exposures": {"exposure.p.board": {}}}
                """);

    assertThat(words(Contracts.read(file))).containsExactly("s.t [id not null]");
    assertThat(Contracts.read(file).skipped()).containsExactly("exposures");
  }

  @Test
  void aConstraintThatTheAdapterCannotDeclareIsSkipped() {
    String nodes =
        """
        "nodes": {"model.p.m": {"resource_type": "model", "schema": "s", "alias": "m",
          "config": {"materialized": "table"},
          "columns": {"id": {"name": "id", "constraints": [{"type": "unique"}]}}}}}
        """;

    assertThat(words(Contracts.read(write("a.json", start(12, "bigquery") + nodes))))
        .containsExactly("s.m [id]");
    assertThat(words(Contracts.read(write("b.json", start(12, "snowflake") + nodes))))
        .containsExactly("s.m [id], unique keys [[id]]");
  }

  @Test
  void whatAQueryMayHaveMadeIsKeptInAContractFile() {
    ExpectedSchema totals =
        Contracts.read(MANIFEST).list().stream()
            .filter(ExpectedSchema::mayBeDerived)
            .findFirst()
            .orElseThrow();
    ContractJson.write(totals, folder.resolve("totals.json"));

    assertThat(ContractJson.read(folder.resolve("totals.json"))).isEqualTo(totals);
  }

  @Test
  void duckDbKeepsNoLength() throws IOException {
    Path file =
        write("manifest.json", Files.readString(MANIFEST).replace("\"postgres\"", "\"duckdb\""));

    assertThat(words(Contracts.read(MANIFEST))).contains("analytics.countries [code char(2)]");
    assertThat(words(Contracts.read(file))).contains("analytics.countries [code String]");
  }

  @Test
  void aBrokenManifestIsRefusedWithItsLine() {
    String start = start(12, "postgres");
    assertRefused("a.json", start + "\"nodes\": {\"a\": {", ", line 3: it ends too early");
    assertRefused("b.json", start + "\"nodes\": []}", ", line 3: \"nodes\" should be a mapping");
    assertRefused("c.json", start + "\"nodes\": {\"a\": {}}}", ", line 3: a has no resource_type");
    assertRefused(
        "d.json",
        start(3, "postgres") + "\"nodes\": {}}",
        ", line 1: it is a manifest of version 3");
    assertRefused("manifest.json", "{\"child_map\": {\n\"a\": [", ", line 2: it ends too early");
  }

  @Test
  @Tag("slow")
  void aManifestFarLargerThanTheLimitForYamlIsRead() throws IOException {
    Path file = folder.resolve("manifest.json");
    String node =
        """
        "model.p.m%d": {"resource_type": "model", "schema": "s", "alias": "m%<d", "raw_code": "%s",
          "columns": {"id": {"name": "id", "data_type": "int"}}}
        """;
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(start(12, "postgres") + "\"nodes\": {");
      for (int i = 0; i < 10_000; i++) {
        out.write((i == 0 ? "" : ",") + node.formatted(i, "select 1 ".repeat(1_400)));
      }
      out.write("}}");
    }

    assertThat(Files.size(file)).isGreaterThan(120_000_000);
    assertThat(Contracts.read(file).list()).hasSize(10_000);
  }
}
