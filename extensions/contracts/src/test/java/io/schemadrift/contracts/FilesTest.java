package io.schemadrift.contracts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.expect.Contracts;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class FilesTest extends ReaderCase {
  private static final String CLEAN =
      "# Café\nmodels:\n  - name: m\n    columns:\n      - name: id\n";

  @Test
  void aFileReadsAlikeHoweverItWasSaved() throws IOException {
    for (byte[] saved :
        List.of(
            ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(UTF_8),
            CLEAN.getBytes(UTF_16),
            CLEAN.getBytes(ISO_8859_1),
            CLEAN.replace(": ", ":\t").replace("\n", "\t\n").getBytes(UTF_8),
            CLEAN.replace(' ', '\u00A0').getBytes(UTF_8),
            CLEAN.replace("name", "Name").getBytes(UTF_8))) {
      assertThat(words(Contracts.read(Files.write(folder.resolve("SCHEMA.YML"), saved))))
          .containsExactly("m [id]");
    }
  }

  @Test
  void anEmojiMayStandAnywhere() {
    for (String shift : List.of("", "x")) {
      assertThat(words(read(CLEAN + "    description: " + shift + "🌊".repeat(3_000))))
          .containsExactly("m [id]");
    }
  }

  @Test
  void otherProgramsFilesAreNotContracts() {
    write("Chart.yaml", "apiVersion: v2\nname: app\nsources:\n  - somewhere\n");
    write(
        "templates/job.yaml", "apiVersion: v1\n{{- if .Values.on }}\nsources: {{ .Values.all }}\n");
    write("assistant.yaml", "name: mine\nmodels:\n  - name: large\n");
    write("dbt_project.yml", "name: p\nversion: 2\nmodels:\n  p: {+materialized: table}\n");
    write("manifest.json", "{\"name\": \"app\", \"icons\": [");
    write(
        "catalog.json",
        "{\"metadata\": {\"dbt_schema_version\": \"x/dbt/catalog/v1.json\"}, \"nodes\": {}}");
    write("empty.yml", "");

    assertThat(Contracts.areIn(folder)).isFalse();
    assertThatThrownBy(() -> ContractReader.standard().dbtManifest(folder.resolve("catalog.json")))
        .hasMessageEndingWith("it is not dbt's manifest.json");
    assertThatThrownBy(() -> ContractReader.standard().odcs(folder.resolve("none.yaml")))
        .hasMessageEndingWith("there is no such file");
  }

  @Test
  void aSyntaxErrorHasItsLineButNotTheLinesText() {
    assertRefused(
        "a.yml", CLEAN + "\t- name: b", ", line 6: invalid YAML: found character '\\t(TAB)'");
    assertRefused("b.yml", ODCS + "password: \"hush\nschema: []", ", line 3: invalid YAML");
    assertRefused(
        "c.yml",
        ODCS + "schema: &all [*all]",
        ", line 3: an alias has no anchor that ends before it");
    assertRefused(
        "d.json", "{\"kind\": \"DataContract\",\n\"password\": hush}", ", line 2: invalid JSON");
    for (String name : List.of("b.yml", "d.json")) {
      assertThatThrownBy(() -> Contracts.read(folder.resolve(name)))
          .hasMessageNotContaining("hush")
          .hasNoCause();
    }
  }

  @Test
  void aFilePastALimitIsRefused() {
    StringBuilder wide = new StringBuilder(ODCS + "a0: &a0 [x, x]\n");
    StringBuilder deep = new StringBuilder(wide);
    for (int i = 1; i < 120; i++) {
      wide.append("a%d: &a%<d [*a%d, *a%<d]\n".formatted(i, i - 1));
      deep.append("a%d: &a%<d [*a%d]\n".formatted(i, i - 1));
    }
    assertRefused(
        "a.yml", wide.toString(), ", line 21: it has more than the limit of 2,000,000 values");
    assertRefused(
        "b.yml", deep.toString(), ", line 101: it nests deeper than the limit of 100 levels");
    assertRefused(
        "c.yml", ODCS + "a: " + "[".repeat(5_000), ", line 3: it nests deeper than the limit");
    assertRefused(
        "d.yml",
        ODCS + "a: " + "x".repeat(1 << 20),
        ", line 3: the line is longer than the limit of 1 MiB");
    assertRefused("e.yml", ODCS + "#\n".repeat(1 << 23), ": it is larger than the limit of 16 MiB");
  }
}
