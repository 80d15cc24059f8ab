package io.schemadrift.contracts;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Writes files into a test's own folder, and reads them as a user does. */
abstract class ReaderCase {
  static final String ODCS = "apiVersion: v3.1.0\nkind: DataContract\n";

  @TempDir Path folder;

  Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Contracts read(String text) {
    return Contracts.read(write("contract.yml", text));
  }

  static List<String> words(Contracts contracts) {
    return contracts.list().stream().map(ExpectedSchema::toString).toList();
  }

  /** The fields of the only contract, in words. */
  static List<String> fields(Contracts contracts) {
    return contracts.list().get(0).fields().stream().map(Object::toString).toList();
  }

  void assertRefused(String name, String text, String problem) {
    Path file = write(name, text);
    assertThatThrownBy(() -> Contracts.read(file))
        .isInstanceOf(SnapshotException.class)
        .hasMessageStartingWith("Cannot read contracts from " + file + problem);
  }
}
