package io.schemadrift.json;

import io.schemadrift.diff.Diff;
import io.schemadrift.json.codec.DiffJson;
import io.schemadrift.json.codec.SnapshotJson;
import io.schemadrift.json.codec.TableJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * The versioned JSON form of snapshots, diffs and single tables. What is read equals what was
 * written, and equal values give the same bytes on every system.
 *
 * <p>Every method throws {@link SnapshotException}, with the cause and the place, if it cannot read
 * or write the whole document. The forms for files and streams write UTF-8, and read UTF-8, UTF-16
 * or UTF-32.
 */
public final class SchemaJson {

  private SchemaJson() {}

  /** The snapshot as JSON text. */
  public static String write(Snapshot snapshot) {
    return SnapshotJson.FORMAT.write(snapshot);
  }

  /** Writes a snapshot file atomically. After a failure, an existing file is as it was. */
  public static void write(Snapshot snapshot, Path file) {
    SnapshotJson.FORMAT.write(snapshot, file);
  }

  /** Writes the snapshot to a stream, which is flushed and left open. */
  public static void write(Snapshot snapshot, OutputStream out) {
    SnapshotJson.FORMAT.write(snapshot, out);
  }

  /** The diff as JSON text. */
  public static String write(Diff diff) {
    return DiffJson.FORMAT.write(diff);
  }

  /** Writes a diff file atomically. After a failure, an existing file is as it was. */
  public static void write(Diff diff, Path file) {
    DiffJson.FORMAT.write(diff, file);
  }

  /** Writes the diff to a stream, which is flushed and left open. */
  public static void write(Diff diff, OutputStream out) {
    DiffJson.FORMAT.write(diff, out);
  }

  /** One table as JSON text, with its engine and origin, for a store that keeps tables apart. */
  public static String write(Table table) {
    return TableJson.FORMAT.write(table);
  }

  /** Reads a snapshot from JSON text. */
  public static Snapshot readSnapshot(String json) {
    return SnapshotJson.FORMAT.read(json);
  }

  /** Reads a snapshot file. */
  public static Snapshot readSnapshot(Path file) {
    return SnapshotJson.FORMAT.read(file);
  }

  /** Reads a snapshot from all the rest of a stream, which is left open. */
  public static Snapshot readSnapshot(InputStream in) {
    return SnapshotJson.FORMAT.read(in);
  }

  /** Reads a diff from JSON text. */
  public static Diff readDiff(String json) {
    return DiffJson.FORMAT.read(json);
  }

  /** Reads a diff file. */
  public static Diff readDiff(Path file) {
    return DiffJson.FORMAT.read(file);
  }

  /** Reads a diff from all the rest of a stream, which is left open. */
  public static Diff readDiff(InputStream in) {
    return DiffJson.FORMAT.read(in);
  }

  /** Reads the text of {@link #write(Table)}. */
  public static Table readTable(String json) {
    return TableJson.FORMAT.read(json);
  }
}
