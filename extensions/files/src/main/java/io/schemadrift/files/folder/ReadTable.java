package io.schemadrift.files.folder;

import io.schemadrift.files.find.DataFile;
import io.schemadrift.files.find.FileKind;
import io.schemadrift.files.find.FoundTable;
import io.schemadrift.files.find.FoundTable.Form;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A table whose files have been read: its schema, and what there is to say about its files. */
public final class ReadTable {
  private static final int MOST_NAMED = 3;

  private final FoundTable found;
  private final TableMemory memory;
  private final List<DataFile> oldestFirst;

  /** Each of these is in order of age too. */
  private final Map<DataFile, Table> schemas = new LinkedHashMap<>();

  private final Map<DataFile, Table> peers = new LinkedHashMap<>();
  private final Map<DataFile, SnapshotException> failures = new LinkedHashMap<>();
  private final List<String> skipped = new ArrayList<>();

  /** The empty files that are worth a warning, newest first, since only the first few are named. */
  private final List<String> empty = new ArrayList<>();

  ReadTable(
      FoundTable found, List<DataFile> oldestFirst, List<Reading> readings, TableMemory memory) {
    this.found = found;
    this.memory = memory;
    this.oldestFirst = oldestFirst;
    found.strays().stream().sorted().forEach(skipped::add);
    List<DataFile> olderEmpty = new ArrayList<>();
    List<DataFile> newerEmpty = new ArrayList<>();
    for (int i = 0; i < readings.size(); i++) {
      DataFile file = oldestFirst.get(i);
      if (readings.get(i) instanceof Reading.Schema schema) {
        schemas.put(file, schema.table());
        olderEmpty.addAll(newerEmpty);
        newerEmpty.clear();
      } else if (readings.get(i) instanceof Reading.Failed failed) {
        failures.put(file, failed.cause());
      } else if (readings.get(i) == Reading.Skipped.EMPTY) {
        newerEmpty.add(file);
      } else {
        skipped.add(file.name());
      }
    }
    empty.addAll(unexpected(olderEmpty));
    newerEmpty.forEach(file -> empty.add(file.name()));
    Collections.reverse(empty);
    peers.putAll(schemas);
    if (found.form() == Form.FOLDER) {
      Samples samples = new Samples(List.copyOf(schemas.values()));
      Partitions partitions = new Partitions(List.copyOf(schemas.keySet()));
      schemas.replaceAll((file, table) -> partitions.extend(file, samples.joined(table)));
      peers.replaceAll((file, table) -> partitions.extend(file, samples.amongPeers(table)));
    }
  }

  /** Leaves out markers, and what a task without rows wrote beside the other tasks' files. */
  private List<String> unexpected(List<DataFile> emptyFiles) {
    if (emptyFiles.isEmpty()) {
      return List.of();
    }
    Set<String> filled =
        schemas.keySet().stream().map(DataFile::folder).collect(Collectors.toSet());
    return emptyFiles.stream()
        .filter(DataFile::hasDataExtension)
        .filter(file -> !(file.isPart() && filled.contains(file.folder())))
        .map(DataFile::name)
        .toList();
  }

  public TableName name() {
    return found.name();
  }

  /** Whether its schema lies in a log, so that it has no files to compare. */
  public boolean isLake() {
    return found.form() == Form.LAKE;
  }

  public boolean hasSchema() {
    return !schemas.isEmpty();
  }

  /** Whether it holds only files of other kinds, and so is no table of ours. */
  public boolean isOfAnotherKind() {
    return schemas.isEmpty() && failures.isEmpty() && !skipped.isEmpty();
  }

  /** Why no file gave a schema. */
  public SnapshotException whyNoSchema(Object place) {
    if (!failures.isEmpty()) {
      SnapshotException newest = List.copyOf(failures.values()).get(failures.size() - 1);
      return failures.size() == 1
          ? newest
          : new SnapshotException(
              Printable.line(
                      "None of the %d files of %s can be read. ".formatted(failures.size(), place))
                  + newest.getMessage(),
              newest);
    }
    String reason;
    if (found.form() == Form.FILE) {
      reason =
          skipped.isEmpty()
              ? "it is empty, so it has no columns"
              : "it is of another kind. "
                  + FileKind.READABLE
                  + ", besides databases, snapshots and schema files";
    } else if (!skipped.isEmpty()) {
      reason = "it holds only " + some(skipped) + ". " + FileKind.READABLE;
    } else {
      reason =
          empty.isEmpty()
              ? "it holds no data files. " + FileKind.READABLE
              : "all its files are empty";
    }
    return new SnapshotException(Printable.line("Cannot read " + place + ": " + reason));
  }

  /** The table. Its columns are unknown if the files that would tell cannot be read. */
  public Table table() {
    if (found.form() != Form.FOLDER && hasSchema()) {
      return schemas.values().iterator().next();
    }
    Table.Builder table = hasSchema() ? newest() : Table.builder(name());
    unreadable().ifPresent(message -> table.fact(Fact.UNREADABLE_FILES, message));
    passedOver().ifPresent(message -> table.fact(Fact.SKIPPED_FILES, message));
    disagreement().ifPresent(message -> table.fact(Fact.DISAGREEING_FILES, message));
    return table.build();
  }

  private Table.Builder newest() {
    String format = commonestFormat();
    DataFile readable =
        last(file -> schemas.containsKey(file) && formatOf(schemas.get(file)).equals(format));
    DataFile newest = last(file -> file.equals(readable) || failures.containsKey(file));
    Table table = Objects.requireNonNull(schemas.get(readable));
    return memory.mayStandFor(readable, newest)
        ? table.toBuilder()
        : table.toBuilder().unknownColumns().partitioning(Observed.unknown());
  }

  private DataFile last(Predicate<DataFile> test) {
    int place = oldestFirst.size() - 1;
    while (!test.test(oldestFirst.get(place))) {
      place--;
    }
    return oldestFirst.get(place);
  }

  private static String formatOf(Table table) {
    return table.engine().orElse("");
  }

  private SortedMap<String, Long> formats() {
    return schemas.values().stream()
        .collect(Collectors.groupingBy(ReadTable::formatOf, TreeMap::new, Collectors.counting()));
  }

  /** In a tie, Parquet comes before JSON lines and CSV. */
  private String commonestFormat() {
    return Collections.max(
            formats().entrySet(),
            Map.Entry.<String, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .getKey();
  }

  /** Its readable files as members, with a warning for the others. */
  public Fleet.Builder fleet() {
    Fleet.Builder fleet = members();
    unreadable()
        .ifPresent(text -> fleet.warning(Warning.of(Warning.FILES_UNREADABLE, name(), text)));
    passedOver().ifPresent(text -> fleet.warning(Warning.of(Warning.FILES_SKIPPED, name(), text)));
    mixedFormats()
        .ifPresent(text -> fleet.warning(Warning.of(Warning.FILES_DISAGREE, name(), text)));
    return fleet;
  }

  private Fleet.Builder members() {
    Fleet.Builder fleet = Fleet.builder();
    peers.forEach((file, table) -> fleet.file(file.name(), table));
    return fleet;
  }

  private Optional<String> disagreement() {
    // Mostly all agree, which one file of each schema shows.
    Fleet.Builder some = Fleet.builder();
    Set<Table> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    peers.forEach(
        (file, table) -> {
          if (seen.add(table)) {
            some.file(file.name(), table);
          }
        });
    if (seen.size() < 2 || some.build().odd().isEmpty()) {
      return mixedFormats();
    }
    Fleet fleet = members().build();
    return Optional.of(
        "its files disagree. "
            + fleet.summary()
            + mixedFormats().map(text -> "; " + text).orElse(""));
  }

  private Optional<String> mixedFormats() {
    if (formats().size() < 2) {
      return Optional.empty();
    }
    String format = commonestFormat();
    List<String> others = new ArrayList<>();
    schemas.forEach(
        (file, table) -> {
          if (!formatOf(table).equals(format)) {
            others.add(file.name());
          }
        });
    return Optional.of(
        "its files are in several formats. It is read as "
            + format
            + ", which leaves out "
            + some(others));
  }

  private Optional<String> unreadable() {
    List<String> reasons = new ArrayList<>();
    // A snapshot is the same wherever its folder lies.
    failures.forEach(
        (file, cause) ->
            reasons.add(
                String.valueOf(cause.getMessage())
                    .replace(Printable.line(file.path().toString()), file.name())
                    .replaceFirst("\\.$", "")));
    Collections.reverse(reasons);
    int more = reasons.size() - MOST_NAMED;
    return Optional.of(
            reasons.stream().limit(MOST_NAMED).collect(Collectors.joining(". "))
                + (more > 0 ? ". Nor can " + more + " more be read" : ""))
        .filter(text -> !text.isEmpty());
  }

  Optional<String> passedOver() {
    List<String> parts = new ArrayList<>();
    if (!skipped.isEmpty()) {
      parts.add("skipped what is no Parquet, CSV or JSON-lines file: " + some(skipped));
    }
    if (!empty.isEmpty()) {
      parts.add("skipped what is empty: " + some(empty));
    }
    return Optional.of(String.join("; ", parts)).filter(text -> !text.isEmpty());
  }

  private static String some(List<String> names) {
    int more = names.size() - MOST_NAMED;
    return names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }
}
