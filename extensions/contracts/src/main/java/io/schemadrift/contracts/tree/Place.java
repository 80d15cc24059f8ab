package io.schemadrift.contracts.tree;

import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A line of a file, counted from 1. Line 0 is the file as a whole. */
public record Place(Path file, int line) {
  public static Place of(Path file) {
    return new Place(file, 0);
  }

  public SnapshotException error(String problem) {
    String where = line == 0 ? "" : ", line " + line;
    return new SnapshotException(
        Printable.line("Cannot read contracts from " + file + where + ": " + problem));
  }

  /** The JDK's message for the two usual failures is only the file's name. */
  public SnapshotException unreadable(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return error("there is no such file");
    }
    return error(
        cause instanceof AccessDeniedException ? "permission denied" : "" + cause.getMessage());
  }
}
