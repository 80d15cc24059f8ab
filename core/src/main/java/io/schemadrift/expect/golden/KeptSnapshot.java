package io.schemadrift.expect.golden;

import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a golden file or a gate's baseline, whose directory is not there on the first run. */
public final class KeptSnapshot {
  private KeptSnapshot() {}

  public static void write(Snapshot snapshot, Path file) {
    Path directory = file.toAbsolutePath().getParent();
    try {
      if (directory != null && !Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
    } catch (IOException e) {
      throw new SnapshotException("Cannot create the directory of " + file + ": " + e, e);
    }
    SchemaJson.write(snapshot, file);
  }
}
