package io.schemadrift.json;

import static io.schemadrift.json.BadFilesTest.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.json.document.Limits;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotSource;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SnapshotFileTest {
  @TempDir Path directory;

  @Test
  void aFileIsASourceThatIsReadAnewEachTime() {
    Path file = directory.resolve("shop.json");
    SnapshotSource source = SnapshotFile.of(file);

    SchemaJson.write(Shop.snapshot(), file);
    assertThat(source.snapshot()).isEqualTo(Shop.snapshot());
    assertThat(source.snapshot(Scope.include("orders")).tables())
        .containsExactly(Shop.snapshot().table("orders"));

    SchemaJson.write(Snapshot.of(), file);
    assertThat(source.snapshot().tables()).isEmpty();
  }

  @Test
  void aPathOrAFileUriOpensThroughTheProvider() {
    Path file = directory.resolve("my shop@v=1.snapshot");
    SchemaJson.write(Shop.snapshot(), file);

    assertThat(SnapshotSource.open(file.toString()).snapshot()).isEqualTo(Shop.snapshot());
    assertThat(SnapshotSource.open(file.toUri().toString()).snapshot()).isEqualTo(Shop.snapshot());
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipeReadsLikeAFileThoughItsVersionComesLate() throws Exception {
    byte[] sorted =
        JsonLawsTest.sorted(SchemaJson.write(Shop.diff())).getBytes(StandardCharsets.UTF_8);

    assertThat(SchemaJson.readDiff(Pipes.holding(directory.resolve("pipe"), sorted)))
        .isEqualTo(Shop.diff());
  }

  @Test
  void anErrorNamesTheFile() throws IOException {
    Path file = directory.resolve("shop.json");
    String cannot = "Cannot read the snapshot file ";

    assertThat(failure(() -> SnapshotSource.open(file.toString()).snapshot()))
        .isEqualTo(cannot + file + ": there is no such file");
    assertThat(failure(() -> SchemaJson.readSnapshot(directory)))
        .isEqualTo(cannot + directory + ": it is a directory");
    Files.createFile(file);
    assertThat(failure(() -> SchemaJson.readSnapshot(file)))
        .isEqualTo(cannot + file + ": it is empty");
    SchemaJson.write(Shop.diff(), file);
    assertThat(SchemaJson.readDiff(file)).isEqualTo(Shop.diff());
    assertThat(failure(() -> SchemaJson.readSnapshot(file)))
        .isEqualTo(cannot + file + ": it holds a diff, not a snapshot");
  }

  @Test
  void aFileOverTheLimitIsRefusedUnread() throws IOException {
    Path file = directory.resolve("huge.json");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(Limits.BYTES + 1);
    }

    assertThat(failure(() -> SchemaJson.readSnapshot(file)))
        .endsWith("it is larger than the limit of 2 GiB");
  }

  @Test
  void streamsAreFlushedAndLeftOpen() throws IOException {
    Path file = directory.resolve("diff.json");
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      SchemaJson.write(Shop.diff(), out);
      assertThat(Files.readString(file)).isEqualTo(SchemaJson.write(Shop.diff()));
      out.write('\n');
    }
    try (InputStream in = Files.newInputStream(file)) {
      assertThat(SchemaJson.readDiff(in)).isEqualTo(Shop.diff());
      assertThat(in.read()).isEqualTo(-1);
    }
  }

  @Test
  void whatUtf8CannotHoldOrAReviewerCannotSeeIsEscaped() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    SchemaJson.write(
        Snapshot.builder().database("a\uD83D").engine("b\u202E").origin("ö").build(), out);

    assertThat(out.toString(StandardCharsets.UTF_8))
        .contains("\"a\\uD83D\"", "\"b\\u202E\"", "\"ö\"");
  }
}
