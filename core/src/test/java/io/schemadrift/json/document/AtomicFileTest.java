package io.schemadrift.json.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  private static final AtomicFile.Content NEW = out -> out.write("new".getBytes(UTF_8));

  @TempDir Path directory;

  @Test
  void theOldContentStaysUntilTheNewIsWhole() throws IOException {
    Path file = Files.writeString(directory.resolve("f"), "old");

    AtomicFile.write(
        file,
        out -> {
          NEW.writeTo(out);
          assertThat(file).hasContent("old");
        });

    assertThat(file).hasContent("new");
    assertThat(directory.toFile().list()).containsExactly("f");
  }

  @Test
  void aFailureLeavesTheOldFileAndNoLitter() throws IOException {
    Path file = Files.writeString(directory.resolve("f"), "old");
    AtomicFile.Content failing =
        out -> {
          NEW.writeTo(out);
          throw new IOException("No space left on device");
        };

    assertThatThrownBy(() -> AtomicFile.write(file, failing)).hasMessageContaining("No space");
    assertThatThrownBy(() -> AtomicFile.write(directory.resolve("g"), failing))
        .hasMessageContaining("No space");

    assertThat(file).hasContent("old");
    assertThat(directory.toFile().list()).containsExactly("f");
  }

  @Test
  void aPlaceThatCannotHoldAFileIsNamed() {
    assertThatThrownBy(() -> AtomicFile.write(directory, NEW)).hasMessage("it is a directory");
    assertThatThrownBy(() -> AtomicFile.write(directory.resolve("no/f"), NEW))
        .hasMessage("there is no directory " + directory.resolve("no"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anOldFileKeepsItsPermissionsAndANewOneGetsTheUsualOnes() throws IOException {
    Path old = Files.writeString(directory.resolve("old"), "old");
    Files.setPosixFilePermissions(old, PosixFilePermissions.fromString("rw--w----"));

    AtomicFile.write(old, NEW);
    AtomicFile.write(directory.resolve("new"), NEW);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(old)))
        .isEqualTo("rw--w----");
    assertThat(Files.getPosixFilePermissions(directory.resolve("new")))
        .isEqualTo(Files.getPosixFilePermissions(Files.createFile(directory.resolve("usual"))));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkIsFollowedEvenToAFileThatDoesNotExistYet() throws IOException {
    Path link = Files.createSymbolicLink(directory.resolve("link"), Path.of("target"));
    Path loop = Files.createSymbolicLink(directory.resolve("loop"), Path.of("loop"));

    AtomicFile.write(link, out -> out.write('1'));
    AtomicFile.write(link, NEW);

    assertThat(link).isSymbolicLink();
    assertThat(directory.resolve("target")).hasContent("new");
    assertThatThrownBy(() -> AtomicFile.write(loop, NEW)).hasMessageContaining("loop");
  }
}
