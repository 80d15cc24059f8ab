package io.schemadrift.formats;

import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The first release wrote the two version 1 files, from the schemas that lie beside them. */
class UpgradeTest {
  private final Snapshot stored = SchemaJson.readSnapshot(file("snapshot-v1.json"));
  private final Snapshot now =
      Snapshot.builder()
          .tables(
              Stream.of("payment.avsc", "iceberg.json", "spark.json", "delta.json")
                  .map(name -> SchemaFiles.read(file(name)))
                  .toList())
          .build();

  @Test
  void theSameSchemasReadNowShowNoChange() {
    assertThat(now.table("delta").constraints()).hasSize(2);
    assertThat(Differ.standard().diff(stored, now).changes()).isEmpty();
    assertThat(Differ.standard().diff(now, stored).changes()).isEmpty();
    assertThat(now.tables().stream().map(Table::fingerprint))
        .containsExactlyElementsOf(stored.tables().stream().map(Table::fingerprint).toList());
    assertThatSchema(now).matchesGoldenFile(file("golden-v1.json"));
  }

  @Test
  void aChangeSinceAnOldSnapshotGetsTheFormatsVerdict() throws IOException {
    Table avro = AvroSchemas.table(Tables.NAME, text("payment.avsc").replace("-millis", "-micros"));
    assertThat(impact(Differ.standard().diff(stored.table("payment"), avro)))
        .isEqualTo("BREAKING/BREAKING");
    Table iceberg =
        IcebergSchemas.table(Tables.NAME, text("iceberg.json").replace("unknown", "int"));
    assertThat(impact(Differ.standard().diff(stored.table("iceberg"), iceberg)))
        .isEqualTo("RISKY/SAFE");
  }

  private static String text(String name) throws IOException {
    return Files.readString(file(name));
  }

  private static Path file(String name) {
    try {
      return Path.of(UpgradeTest.class.getResource(name).toURI());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }
}
