package io.schemadrift.files.folder;

import io.schemadrift.files.find.DataFile;
import io.schemadrift.files.find.FileNames;
import io.schemadrift.files.find.FoundTable;
import io.schemadrift.files.find.FoundTable.Form;
import io.schemadrift.files.find.Location;
import io.schemadrift.files.find.TableFinder;
import io.schemadrift.files.find.TableFinder.Found;
import io.schemadrift.files.find.Workers;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a location's tables again and again, opening only the files that are new or changed. */
public final class Scans {
  /** A compaction deletes files once it has written others, which a new listing finds. */
  private static final int MOST_LISTINGS = 3;

  /**
   * What one scan read.
   *
   * @param database the folder's name if it is a schema of tables, and null if it is one table
   */
  public record Scan(@Nullable String database, List<ReadTable> tables) {
    public Snapshot snapshot(Scope scope) {
      Snapshot.Builder snapshot = Snapshot.builder().database(database).scope(scope);
      for (ReadTable table : tables) {
        if (table.isOfAnotherKind()) {
          snapshot.warning(
              Warning.of(Warning.FILES_SKIPPED, table.name(), table.passedOver().orElseThrow()));
        } else {
          snapshot.table(table.table());
        }
      }
      return snapshot.build();
    }
  }

  private final Location location;
  private final BiFunction<TableFinder, Path, Found> finding;
  private final Readers reader;
  private final Workers workers;
  private final BiConsumer<Integer, Integer> progress;
  private final Map<TableName, TableMemory> memories = new ConcurrentHashMap<>();

  public Scans(
      Location location,
      BiFunction<TableFinder, Path, Found> finding,
      Readers reader,
      Workers workers,
      BiConsumer<Integer, Integer> progress) {
    this.location = location;
    this.finding = finding;
    this.reader = reader;
    this.workers = workers;
    this.progress = progress;
  }

  /**
   * Reads the tables in scope.
   *
   * @throws SnapshotException if no file gives a schema
   */
  public Scan scan(Scope scope) {
    Scan scan = location.open(root -> scan(root, scope));
    if (!scan.tables().isEmpty() && scan.tables().stream().noneMatch(ReadTable::hasSchema)) {
      ReadTable first = scan.tables().get(0);
      if (scan.database() == null) {
        throw first.whyNoSchema(location);
      }
      if (scope.equals(Scope.all())) {
        throw first.whyNoSchema(first.name() + " in " + location);
      }
    }
    return scan;
  }

  /**
   * A digest of the listing. It is a new one each time while a scan would open some file, since a
   * file that could not be read may come within reach and still be listed as it was.
   */
  public String token(Scope scope) {
    Found found =
        location.open(root -> finding.apply(new TableFinder(location, scope, workers), root));
    List<String> lines = new ArrayList<>();
    for (FoundTable table : found.tables()) {
      TableMemory memory = memories.get(table.name());
      if (memory == null || !memory.knows(table)) {
        return UUID.randomUUID().toString();
      }
      String name = table.name() + "\0" + table.form() + "\0";
      lines.add(name + table.path());
      table.strays().forEach(stray -> lines.add(name + stray));
      for (DataFile file : table.files()) {
        long time = file.modified().to(TimeUnit.NANOSECONDS);
        lines.add(name + file.name() + "\0" + file.size() + "\0" + time);
      }
    }
    Collections.sort(lines);
    lines.add(Objects.requireNonNullElse(found.database(), ""));
    return UUID.nameUUIDFromBytes(String.join("\0", lines).getBytes(StandardCharsets.UTF_8))
        .toString();
  }

  private Scan scan(Path root, Scope scope) {
    for (int listing = 1; ; listing++) {
      Found found = finding.apply(new TableFinder(location, scope, workers), root);
      if (reader.wantsVersion()
          && (found.database() != null
              || found.tables().stream().anyMatch(table -> table.form() != Form.LAKE))) {
        throw new SnapshotException(
            Printable.line(
                "Only a Delta or Iceberg table has versions, and " + location + " is none"));
      }
      Set<TableName> names =
          found.tables().stream().map(FoundTable::name).collect(Collectors.toSet());
      memories.keySet().removeIf(name -> scope.contains(name) && !names.contains(name));

      List<List<DataFile>> files = found.tables().stream().map(Scans::oldestFirst).toList();
      List<Reading> readings = read(found.tables(), files);
      if (listing == MOST_LISTINGS
          || readings.stream()
              .noneMatch(one -> one instanceof Reading.Failed failed && failed.vanished())) {
        return new Scan(found.database(), assemble(found.tables(), files, readings));
      }
    }
  }

  /** A Delta or Iceberg table is read as if it were one file. */
  private static List<DataFile> oldestFirst(FoundTable table) {
    return table.form() == Form.LAKE
        ? List.of(new DataFile(FileNames.of(table.path()), table.path(), 0, FileTime.fromMillis(0)))
        : Recency.oldestFirst(table.files());
  }

  private List<Reading> read(List<FoundTable> tables, List<List<DataFile>> files) {
    List<Supplier<Reading>> jobs = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      FoundTable table = tables.get(i);
      TableMemory memory = memoryOf(table);
      List<DataFile> own = files.get(i);
      for (int place = 0; place < own.size(); place++) {
        DataFile file = own.get(place);
        boolean newest = place == own.size() - 1;
        jobs.add(
            table.form() == Form.LAKE
                ? () -> memory.ofLog(table.files(), () -> reader.readLake(table))
                : () -> memory.of(file, newest, () -> reader.read(table.name(), file, newest)));
      }
    }
    AtomicInteger done = new AtomicInteger();
    Object turn = new Object();
    progress.accept(0, jobs.size());
    return workers.map(
        jobs,
        job -> {
          Reading reading = job.get();
          synchronized (turn) {
            progress.accept(done.incrementAndGet(), jobs.size());
          }
          return reading;
        });
  }

  private List<ReadTable> assemble(
      List<FoundTable> tables, List<List<DataFile>> files, List<Reading> readings) {
    List<ReadTable> read = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < tables.size(); i++) {
      TableMemory memory = memoryOf(tables.get(i));
      int end = start + files.get(i).size();
      memory.keepOnly(files.get(i));
      read.add(new ReadTable(tables.get(i), files.get(i), readings.subList(start, end), memory));
      start = end;
    }
    return read;
  }

  private TableMemory memoryOf(FoundTable table) {
    return memories.computeIfAbsent(table.name(), name -> new TableMemory());
  }
}
