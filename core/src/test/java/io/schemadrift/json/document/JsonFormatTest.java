package io.schemadrift.json.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.json.tree.Node;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFormatTest {
  /** A later release, whose version 3 renamed the word "old" to "new". */
  private static final JsonFormat<List<String>> LATER =
      new JsonFormat<>(
          "diff",
          3,
          List.of("changes"),
          () ->
              document ->
                  document
                      .get("changes")
                      .list(
                          word ->
                              document.get("format_version").integer() < 3
                                  ? word.string().replace("old", "new")
                                  : word.string()),
          (out, words) -> out.key("changes").list(words, JsonOutput::string));

  @TempDir Path directory;

  @Test
  void aDocumentIsWrittenInTheLowestVersionThatHoldsIt() {
    JsonFormat<List<Integer>> format =
        new JsonFormat<>(
            "diff",
            3,
            List.of("changes"),
            () -> document -> document.get("changes").list(Node::integer),
            (out, versions) ->
                out.key("changes")
                    .list(versions, (at, version) -> at.since(version).number(version)));

    assertThat(format.write(List.of())).contains("\"format_version\": 1");
    assertThat(format.write(List.of(1, 2, 1))).contains("\"format_version\": 2", "[1, 2, 1]");
    assertThat(format.write(List.of(1, 3, 2))).contains("\"format_version\": 3", "[1, 3, 2]");
  }

  @Test
  void itemsAreLetGoOneByOneThoughTheVersionComesLast() {
    JsonFormat.Reading<Long> countingWhatIsKept =
        new JsonFormat.Reading<>() {
          @Override
          public boolean take(Node item) {
            return item.integer() > 0;
          }

          @Override
          public Long finish(Node document) {
            return document.get("changes").items().stream().filter(Node::isNumber).count();
          }
        };
    JsonFormat<Long> format =
        new JsonFormat<>("diff", 2, List.of("changes"), () -> countingWhatIsKept, (out, n) -> {});

    assertThat(format.read("{\"changes\": [1, 2, 0], \"format_version\": 1}")).isEqualTo(1);
    assertThatThrownBy(() -> format.read("{\"changes\": [1, [], {}], \"format_version\": 2}"))
        .hasMessageContaining("at changes[1]");
    assertThatThrownBy(() -> format.read("{\"changes\": [1, [], {}], \"format_version\": 3}"))
        .hasMessageContaining("Upgrade SchemaDrift");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"format_version\": VERSION, \"changes\": WORDS}",
        "\uFEFF{\"changes\": WORDS, \"format_version\": VERSION}"
      })
  void aReaderKnowsTheVersionWhereverItStands(String layout) throws IOException {
    int manyBuffers = 20_000;
    String words = Collections.nCopies(manyBuffers, "\"old ö\"").toString();
    for (int version = 1; version <= 3; version++) {
      String json = layout.replace("VERSION", Integer.toString(version)).replace("WORDS", words);
      List<String> expected = Collections.nCopies(manyBuffers, version < 3 ? "new ö" : "old ö");

      assertThat(LATER.read(json)).isEqualTo(expected);
      assertThat(LATER.read(new ByteArrayInputStream(json.getBytes(UTF_8)))).isEqualTo(expected);
      assertThat(LATER.read(Files.writeString(directory.resolve("diff.json"), json)))
          .isEqualTo(expected);
    }
  }
}
