package io.schemadrift.files.folder;

import io.schemadrift.files.find.DataFile;
import io.schemadrift.files.find.FoundTable;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a source knows of one table from its earlier snapshots. Threads may share it. */
final class TableMemory {
  private record Entry(long size, FileTime modified, boolean withStatistics, Reading reading) {
    boolean isOf(DataFile file) {
      return size == file.size() && modified.equals(file.modified());
    }
  }

  private record Log(Set<List<Object>> files, Reading reading) {
    boolean holdsFor(Set<List<Object>> now) {
      return files.equals(now) && !(reading instanceof Reading.Failed);
    }
  }

  private final Map<String, Entry> entries = new ConcurrentHashMap<>();
  private volatile @Nullable Log log;
  private @Nullable DataFile newestSoFar;

  /** The earlier reading of a file that has not changed, or else a new one. */
  Reading of(DataFile file, boolean withStatistics, Supplier<Reading> read) {
    Entry known = entries.get(file.name());
    if (known != null && known.isOf(file) && (known.withStatistics() || !withStatistics)) {
      return known.reading();
    }
    Reading reading = read.get();
    // A fault of the network or of a permission can pass while the file stays as it is.
    if (!(reading instanceof Reading.Failed failed
        && failed.cause().getCause() instanceof IOException)) {
      entries.put(file.name(), new Entry(file.size(), file.modified(), withStatistics, reading));
    }
    return reading;
  }

  /** The same for a Delta or Iceberg table, which has changed if any file of its log has. */
  Reading ofLog(List<DataFile> files, Supplier<Reading> read) {
    Set<List<Object>> now = stamps(files);
    Log known = log;
    if (known == null || !known.holdsFor(now)) {
      known = new Log(now, read.get());
      log = known;
    }
    return known.reading();
  }

  private static Set<List<Object>> stamps(List<DataFile> files) {
    return files.stream()
        .map(file -> List.<Object>of(file.name(), file.size(), file.modified()))
        .collect(Collectors.toSet());
  }

  /** Whether there is a reading of each of the table's files as it is now. */
  boolean knows(FoundTable table) {
    if (table.form() == FoundTable.Form.LAKE) {
      Log known = log;
      return known != null && known.holdsFor(stamps(table.files()));
    }
    for (DataFile file : table.files()) {
      Entry known = entries.get(file.name());
      if (known == null || !known.isOf(file)) {
        return false;
      }
    }
    return true;
  }

  /** Forgets every other file. */
  void keepOnly(List<DataFile> files) {
    entries.keySet().retainAll(files.stream().map(DataFile::name).collect(Collectors.toSet()));
  }

  /**
   * Whether a file's schema can stand for the table's. If a newer file is unreadable, it cannot be
   * older than what an earlier snapshot may have shown, or it would read as dropped columns. So a
   * writer that always has one file open blinds only the first snapshot.
   */
  synchronized boolean mayStandFor(DataFile readable, DataFile newest) {
    DataFile floor = newestSoFar == null ? newest : newestSoFar;
    boolean current =
        readable.equals(newest)
            || readable.name().equals(floor.name())
            || Recency.oldestFirst(List.of(floor, readable)).get(1).equals(readable);
    newestSoFar = current ? readable : floor;
    return current;
  }
}
