package io.schemadrift.tool.connect;

import io.schemadrift.files.FileSource;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a path or a glob holds. That is decided at each read, since it may be yet to come, until it
 * has been read as data files. That source is kept, because it remembers the files it has opened.
 */
final class PathSource implements SnapshotSource {
  private final Supplier<Optional<FileSource>> dataFiles;
  private final SnapshotSource otherwise;
  private final FileOptions options;
  private volatile @Nullable FileSource kept;

  PathSource(
      Supplier<Optional<FileSource>> dataFiles, SnapshotSource otherwise, FileOptions options) {
    this.dataFiles = dataFiles;
    this.otherwise = otherwise;
    this.options = options;
  }

  @Override
  public Snapshot snapshot(Scope scope) {
    FileSource files = Optional.ofNullable(kept).or(dataFiles).orElse(null);
    if (files == null) {
      return otherwise.snapshot(scope);
    }
    Snapshot snapshot = explained(() -> files.snapshot(scope));
    kept = files;
    return snapshot;
  }

  @Override
  public Optional<String> changeToken(Scope scope) {
    FileSource files = kept;
    return files == null ? otherwise.changeToken(scope) : explained(() -> files.changeToken(scope));
  }

  /**
   * The same as a snapshot, but a single table is read whatever the scope, as a schema file's is.
   */
  Snapshot atLeastItsTable(Scope scope) {
    Snapshot snapshot = snapshot(scope);
    return kept != null && snapshot.database().isEmpty() && snapshot.tables().isEmpty()
        ? snapshot(Scope.all())
        : snapshot;
  }

  boolean isData() {
    return dataFiles.get().isPresent();
  }

  SortedMap<TableName, Fleet.Builder> fleets(Scope scope) {
    return explained(() -> dataFiles.get().orElseThrow().fleets(scope));
  }

  private <T> T explained(Supplier<T> read) {
    try {
      return read.get();
    } catch (SnapshotException e) {
      throw new SnapshotException(options.explain(String.valueOf(e.getMessage())), e);
    }
  }
}
