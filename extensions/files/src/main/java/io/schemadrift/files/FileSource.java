package io.schemadrift.files;

import io.schemadrift.files.find.Location;
import io.schemadrift.files.find.Workers;
import io.schemadrift.files.folder.ReadTable;
import io.schemadrift.files.folder.Readers;
import io.schemadrift.files.folder.Scans;
import io.schemadrift.files.text.TextOptions;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Printable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet, CSV or JSON-lines file, a folder or a glob of those, a Delta or Iceberg folder, or a
 * folder of such tables, on any file system.
 *
 * <pre>{@code
 * FileSource orders = FileSource.of(Path.of("lake/orders"));
 * orders.table(); // the schema of its newest files, with its partition columns
 * orders.fleet(); // day=22: total changed from double to string, in 3 of 2,100 files
 * }</pre>
 *
 * <p>A source remembers what it has read, and opens a file again only if its size or time has
 * changed. Threads may share it.
 */
public final class FileSource implements SnapshotSource {
  private static final int MOST_THREADS_AT_FIRST = 16;

  /** What a folder is. Later releases may add more. */
  public enum Layout {
    /** A schema if it mostly holds folders with names, such as {@code orders}, and else a table. */
    AUTO,
    /** One table, of all the files in it at any depth. */
    TABLE,
    /** A schema, in which each folder and each file is a table. */
    SCHEMA
  }

  /** Is told how far a read has come. Calls come from several threads, but one at a time. */
  @FunctionalInterface
  public interface Progress {
    /** Called with 0 once the files are listed, and then after each file. */
    void update(int done, int total);
  }

  private final Location location;
  private final Scans scans;

  private FileSource(Builder builder) {
    location = builder.location;
    Boolean schema = builder.layout == Layout.AUTO ? null : builder.layout == Layout.SCHEMA;
    String name = builder.name;
    scans =
        new Scans(
            location,
            (finder, root) -> finder.find(root, schema, name),
            new Readers(builder.textOptions, builder.version),
            new Workers(builder.threads),
            builder.progress::update);
  }

  /** The file, folder or glob at this path, which need not exist yet. */
  public static FileSource of(Path path) {
    return builder(path).build();
  }

  /** Starts a source with options. */
  public static Builder builder(Path path) {
    return new Builder(Location.of(Objects.requireNonNull(path, "path")));
  }

  /**
   * Starts a source for what a user typed: a path, a glob, or a URI of an installed file system
   * provider. It is empty for a path that this class does not {@linkplain #accepts accept}, and for
   * anything else, such as a JDBC URL.
   *
   * @param workingFolder what a relative path starts from
   */
  public static Optional<Builder> locate(String location, Path workingFolder) {
    return Location.parse(location, workingFolder).map(Builder::new);
  }

  /**
   * Whether this is the source for a path. It is not for snapshots, schema files and SQLite and
   * DuckDB files, sound or broken. It is for a file of an unknown kind, which it refuses with a
   * list of what can be read.
   */
  public static boolean accepts(Path path) {
    return Location.of(path).accepts();
  }

  @Override
  public Snapshot snapshot(Scope scope) {
    return scans.scan(scope).snapshot(scope);
  }

  /** A digest of the names, sizes and times of the files in scope. */
  @Override
  public Optional<String> changeToken(Scope scope) {
    return Optional.of(scans.token(scope));
  }

  /**
   * The one table, as it is now. {@code Differ.diff(Table, Table)} compares two whatever their
   * names.
   *
   * @throws SnapshotException if its columns cannot be read, or this is a schema of several tables
   */
  public Table table() {
    List<Table> tables = snapshot().tables();
    Table table = only(tables, "snapshot()");
    if (!table.knowsColumns()) {
      throw new SnapshotException(
          Printable.line(
              "The columns of %s are unknown. %s"
                  .formatted(
                      location,
                      table.facts().getOrDefault(Fact.UNREADABLE_FILES, "It has no data files"))));
    }
    return table;
  }

  /**
   * The one table's files, grouped by schema.
   *
   * @throws SnapshotException if none can be read, or this is a Delta or Iceberg table or a schema
   *     of several tables
   */
  public Fleet fleet() {
    return only(fleets(Scope.all()).values(), "fleets(scope)").build();
  }

  /**
   * The files of each table in scope, by the tables' names. Each fleet can still be given a differ
   * or a reference. Delta and Iceberg tables are left out, since their logs hold their schemas.
   *
   * @throws SnapshotException if no file of some table can be read, or there are only Delta and
   *     Iceberg tables
   */
  public SortedMap<TableName, Fleet.Builder> fleets(Scope scope) {
    SortedMap<TableName, Fleet.Builder> fleets = new TreeMap<>();
    List<ReadTable> tables = scans.scan(scope).tables();
    for (ReadTable table : tables) {
      if (table.isLake() || table.isOfAnotherKind()) {
        continue;
      }
      if (!table.hasSchema()) {
        throw table.whyNoSchema(table.name() + " in " + location);
      }
      fleets.put(table.name(), table.fleet());
    }
    if (fleets.isEmpty() && tables.stream().anyMatch(ReadTable::isLake)) {
      throw new SnapshotException(
          Printable.line(
              location
                  + " has no files to compare: a Delta or Iceberg table has one schema, in its log. Compare two of its versions instead"));
    }
    return fleets;
  }

  private <T> T only(Collection<T> tables, String otherwise) {
    if (tables.size() != 1) {
      throw new SnapshotException(
          Printable.line(
              "%s holds %d tables. Give the folder of one, or call %s"
                  .formatted(location, tables.size(), otherwise)));
    }
    return tables.iterator().next();
  }

  @Override
  public String toString() {
    return "files at " + location;
  }

  /** Builds a {@link FileSource}. A value that is not valid is refused at once. */
  public static final class Builder {
    private static final List<String> OWN_OPTIONS = List.of("name", "layout", "version", "threads");

    private final Location location;
    private final Map<String, String> textOptions = new HashMap<>();
    private @Nullable String name;
    private Layout layout = Layout.AUTO;
    private OptionalLong version = OptionalLong.empty();
    private int threads;
    private Progress progress = (done, total) -> {};

    private Builder(Location location) {
      this.location = location;
      threads =
          location.isLocal()
              ? Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS_AT_FIRST)
              : MOST_THREADS_AT_FIRST;
    }

    /** Makes it one table of this name. Otherwise a table is named for its file or folder. */
    public Builder name(String name) {
      if (name.isEmpty()) {
        throw new IllegalArgumentException("The table's name is empty");
      }
      this.name = name;
      return checked();
    }

    /** Says whether a folder is one table or a schema of tables. */
    public Builder layout(Layout layout) {
      this.layout = Objects.requireNonNull(layout, "layout");
      return checked();
    }

    private Builder checked() {
      if (name != null && layout == Layout.SCHEMA) {
        throw new IllegalArgumentException("A name is for one table, but the layout is schema");
      }
      return this;
    }

    /** Reads an earlier version of a Delta or Iceberg table. */
    public Builder version(long version) {
      if (version < 0) {
        throw invalid("version", "a number from 0 up", Long.toString(version));
      }
      this.version = OptionalLong.of(version);
      return this;
    }

    /**
     * Reads so many files at once. The default is one for each core up to 16, and 16 on any but the
     * default file system.
     */
    public Builder threads(int threads) {
      if (threads < 1 || threads > 1000) {
        throw invalid("threads", "a number from 1 to 1000", Integer.toString(threads));
      }
      this.threads = threads;
      return this;
    }

    /** Reports how many files have been read. */
    public Builder progress(Progress progress) {
      this.progress = Objects.requireNonNull(progress, "progress");
      return this;
    }

    /**
     * Sets an option as {@link SnapshotSource#open(String, Map)} takes it: {@code name}, {@code
     * layout}, {@code version}, {@code threads}, or one for CSV and JSON lines, such as {@code
     * delimiter}.
     *
     * @throws IllegalArgumentException if there is no such option, or the value is not valid
     */
    public Builder option(String option, String value) {
      String key = option.toLowerCase(Locale.ROOT);
      return switch (key) {
        case "name" -> name(value);
        case "layout" ->
            layout(
                Arrays.stream(Layout.values())
                    .filter(one -> one.name().equalsIgnoreCase(value.strip()))
                    .findFirst()
                    .orElseThrow(() -> invalid(key, "table, schema or auto", value)));
        case "version" -> version(number(key, value, 18));
        case "threads" -> threads((int) number(key, value, 9));
        default -> textOption(key, value);
      };
    }

    /** Sets each {@link #option}. */
    public Builder options(Map<String, String> options) {
      new TreeMap<>(options).forEach(this::option);
      return this;
    }

    private Builder textOption(String key, String value) {
      if (!TextOptions.KEYS.contains(key)) {
        throw new IllegalArgumentException(
            Printable.line(
                "A file source has no option '%s'. It takes %s, %s"
                    .formatted(
                        key.replaceFirst("(?s)[=:].*", "..."),
                        String.join(", ", OWN_OPTIONS),
                        String.join(", ", TextOptions.KEYS))));
      }
      TextOptions.parse(Map.of(key, value));
      textOptions.put(key, value);
      return this;
    }

    private static long number(String key, String value, int digits) {
      if (!value.strip().matches("-?\\d{1," + digits + "}")) {
        throw invalid(key, "a whole number", value);
      }
      return Long.parseLong(value.strip());
    }

    private static IllegalArgumentException invalid(String key, String expected, String value) {
      return new IllegalArgumentException(
          Printable.line("The option %s must be %s, but is '%s'".formatted(key, expected, value)));
    }

    /** The source. It opens nothing until it is asked for a snapshot. */
    public FileSource build() {
      return new FileSource(this);
    }
  }
}
