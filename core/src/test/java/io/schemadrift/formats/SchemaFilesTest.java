package io.schemadrift.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.schemadrift.json.Pipes;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          avro, clicks.v2.AVSC, avro, clicks.v2
          avro, clicks.json, avro, clicks
          spark, clicks.avsc, spark, clicks
          delta, sales/_delta_log/00000000000000000000.json, spark, sales
          iceberg, clicks.schema.json, iceberg, clicks
          metadata, 00001-abc.metadata.json, iceberg, orders
          """)
  void theContentTellsTheFormat(String kind, String path, String engine, String name)
      throws Exception {
    Files.createDirectories(folder.resolve(path).getParent());
    Table table =
        Tables.stored(SchemaFiles.read(Files.writeString(folder.resolve(path), Samples.of(kind))));
    assertThat(table.engine()).contains(engine);
    assertThat(table.name()).isEqualTo(TableName.of("", name));
    assertThat(SchemaFiles.tryParse(table.name(), Samples.of(kind))).contains(table);
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "spark", "delta", "iceberg", "metadata"})
  void aFileAsPeopleSaveItReadsLikeACleanOne(String kind) throws Exception {
    String text = Samples.of(kind);
    Path file = folder.resolve("t.json");
    Table clean = SchemaFiles.read(Files.writeString(file, text));
    for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE")) {
      for (String mark : List.of("", "\uFEFF")) {
        Files.writeString(
            file, mark + text.replace("\n", "\r\n") + "\r\n", Charset.forName(charset));
        assertThat(SchemaFiles.tryRead(file)).as(charset).contains(clean);
      }
    }
    assertThat(SchemaFiles.tryParse(clean.name(), "\uFEFF" + text)).contains(clean);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    assertThat(SchemaFiles.read(file)).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "spark", "iceberg", "metadata"})
  void theOrderOfKeysIsNoDrift(String kind) throws Exception {
    ObjectMapper json = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    String sorted = json.writeValueAsString(json.readValue(Samples.of(kind), Object.class));
    assertThat(SchemaFiles.tryParse(Tables.NAME, sorted))
        .isPresent()
        .isEqualTo(SchemaFiles.tryParse(Tables.NAME, Samples.of(kind)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "spark", "delta", "iceberg", "metadata"})
  void aBrokenSchemaIsAnErrorAndNotDeclined(String kind) throws Exception {
    String text = Samples.of(kind);
    Path file =
        Files.writeString(folder.resolve("t.json"), text.substring(0, text.length() * 2 / 3));
    assertThatThrownBy(() -> SchemaFiles.tryRead(file))
        .isInstanceOf(SchemaFormatException.class)
        .hasMessageContainingAll("t.json", "truncated");
    Files.writeString(file, text, StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> SchemaFiles.tryRead(file))
        .hasMessageContainingAll("t.json", "Invalid UTF-8", "line ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "id,name",
        "[1]",
        "{}",
        "null",
        "\"string\"",
        "{\"type\": \"object\"}",
        "{\"protocol\": \"Mail\"}",
        "{\"tables\": [",
        "SQLite format 3\0"
      })
  void anythingElseIsDeclined(String text) throws Exception {
    Path file = Files.writeString(folder.resolve("t.json"), text);
    assertThat(SchemaFiles.tryRead(file)).isEmpty();
    assertThatThrownBy(() -> SchemaFiles.read(file)).isInstanceOf(SchemaFormatException.class);
  }

  @Test
  void aSnapshotOrAMissingFileIsDeclined() throws Exception {
    Path file = folder.resolve("t.avsc");
    assertThat(SchemaFiles.tryRead(file)).isEmpty();
    assertThat(SchemaFiles.tryRead(folder)).isEmpty();
    assertThatThrownBy(() -> SchemaFiles.read(file)).hasMessageEndingWith("there is no such file");
    SchemaJson.write(Snapshot.of(AvroSchemas.table(Tables.NAME, Samples.of("avro"))), file);
    assertThat(SchemaFiles.tryRead(file)).isEmpty();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipeReadsLikeAFile() throws Exception {
    byte[] plain = Samples.of("metadata").getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    Table clean = SchemaFiles.read(Files.write(folder.resolve("file"), plain));

    assertThat(SchemaFiles.read(Pipes.holding(folder.resolve("plain"), plain))).isEqualTo(clean);
    assertThat(SchemaFiles.read(Pipes.holding(folder.resolve("packed"), packed.toByteArray())))
        .isEqualTo(clean);
  }

  @Test
  void anAvscFileMayHoldAnyAvroTypeAndComments() throws Exception {
    Path file =
        Files.writeString(folder.resolve("key.avsc"), "/* licence */ \"string\" // the key");
    assertThat(SchemaFiles.read(file).column("value").type().spelling()).isEqualTo("string");
  }
}
