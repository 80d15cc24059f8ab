package io.schemadrift.tool.connect;

import static io.schemadrift.tool.connect.Locations.fileAt;

import io.schemadrift.files.FileSource;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.formats.SchemaFiles;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SnapshotFile;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.sql.ScriptSource;
import io.schemadrift.tool.text.ToolException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;

/** Opens what users give as a source: a URL, a path, a glob, or a variable that holds one. */
public record Sources(
    Environment environment,
    ReadOptions options,
    FileSource.Progress progress,
    Consumer<String> warnings,
    ScriptOptions scripts) {
  private static final Path WORKING_FOLDER = Path.of("");

  /** The source that an argument names. A single table is read whatever the scope. */
  public SnapshotSource ofArgument(String argument) {
    SnapshotSource source = open(Locations.of(argument, environment), WORKING_FOLDER);
    return source instanceof PathSource path ? path::atLeastItsTable : source;
  }

  /** Whether an argument names data files or table folders. */
  public boolean isData(String argument) {
    return open(Locations.of(argument, environment), WORKING_FOLDER) instanceof PathSource path
        && path.isData();
  }

  /** The files of each table in scope, for an argument that {@link #isData}. */
  public SortedMap<TableName, Fleet.Builder> fleets(String argument, Scope scope) {
    return atPath(Locations.of(argument, environment), WORKING_FOLDER).fleets(scope);
  }

  /**
   * Like {@link #ofArgument}, but a SQLite or DuckDB URL whose file is yet to be made gives an
   * empty database.
   */
  public SnapshotSource ofTarget(String argument) {
    String location = Locations.of(argument, environment);
    return databaseAt(location, WORKING_FOLDER)
        .filter(EmbeddedFiles::isMissing)
        .<SnapshotSource>map(missing -> connectTo(Database.ofEngine(missing.engine())))
        .orElseGet(() -> open(location, WORKING_FOLDER));
  }

  /** The database that an argument names, to write to. A SQLite or DuckDB URL may make its file. */
  public JdbcSource database(String argument) {
    String location = Locations.of(argument, environment);
    Database database =
        databaseAt(location, WORKING_FOLDER)
            .or(() -> EmbeddedFiles.recognise(fileAt(location, WORKING_FOLDER)))
            .orElseThrow(
                () ->
                    new ToolException(
                        "DDL can only be applied to a database. Give its URL, or a SQLite or DuckDB file"));
    return connectTo(
        EmbeddedFiles.isMissing(database) ? database : EmbeddedFiles.existing(database));
  }

  /** The source that a monitor file in {@code folder} names. */
  public SnapshotSource ofSetting(String setting, Path folder) {
    SnapshotSource source;
    if (!Environment.isName(setting)) {
      source = open(environment.resolve(setting), folder);
    } else if (environment.find(setting).isEmpty() && Files.exists(folder.resolve(setting))) {
      source = open(setting, folder);
    } else {
      source = open(Locations.inVariable(setting, environment), WORKING_FOLDER);
    }
    if (!options.files().values().isEmpty() && !(source instanceof PathSource)) {
      throw new ToolException("options are for data files, but the connection is a database");
    }
    return new ComposedSource(scope -> source.snapshot(scope).restrict(scope), source::changeToken);
  }

  /** Whether the file is a SQLite or DuckDB database. */
  public static boolean isDatabase(Path file) {
    return EmbeddedFiles.recognise(file).isPresent();
  }

  /** Whether the file holds rows that can be read, and so is nothing to write over. */
  public static boolean isDataFile(Path file) {
    try {
      return Files.isRegularFile(file)
          && FileSource.accepts(file)
          && !FileSource.of(file).snapshot().tables().isEmpty();
    } catch (SnapshotException ofAnotherKind) {
      return false;
    }
  }

  private SnapshotSource open(String location, Path folder) {
    Optional<Database> database = databaseAt(location, folder);
    return database.isPresent()
        ? new ComposedSource(
            scope -> readDatabase(database.get(), scope), scope -> tokenOf(database.get(), scope))
        : atPath(location, folder);
  }

  private PathSource atPath(String location, Path folder) {
    return new PathSource(
        () -> dataFilesAt(location, folder),
        new ComposedSource(
            scope -> readFile(fileAt(location, folder), scope),
            scope ->
                EmbeddedFiles.recognise(fileAt(location, folder))
                    .flatMap(database -> tokenOf(database, scope))),
        options.files());
  }

  private Optional<FileSource> dataFilesAt(String location, Path folder) {
    // Asking for a database first spares its commands the loading of the readers.
    File file =
        new File(location).isAbsolute()
            ? new File(location)
            : new File(folder.toAbsolutePath().toFile(), location);
    if ((file.isFile() && isDatabase(file.toPath())) || holdsScripts(location, folder)) {
      return Optional.empty();
    }
    // As it stands, a glob such as day=* would be taken for a connection string.
    return FileSource.locate(location.matches("\\w+=[^:;]*") ? "./" + location : location, folder)
        .map(files -> files.options(options.files().values()).progress(progress).build());
  }

  private static boolean holdsScripts(String location, Path folder) {
    try {
      return Locations.isLocal(location) && ScriptSource.accepts(fileAt(location, folder));
    } catch (IllegalArgumentException notAPath) {
      return false;
    }
  }

  /** A database of the engine of a source that has one, by its URL, its file or its snapshot. */
  Optional<Database> engineOf(String argument) {
    try {
      String location = Locations.of(argument, environment);
      return databaseAt(location, WORKING_FOLDER)
          .or(() -> EmbeddedFiles.recognise(fileAt(location, WORKING_FOLDER)))
          .or(
              () ->
                  SnapshotFile.of(fileAt(location, WORKING_FOLDER))
                      .snapshot()
                      .engine()
                      .map(Database::ofEngine));
    } catch (SnapshotException | ToolException | IllegalArgumentException ofAnotherKind) {
      return Optional.empty();
    }
  }

  /** The database behind a URL. Empty for a file. */
  Optional<Database> databaseAt(String location, Path folder) {
    if (Locations.isLocal(location)) {
      return Optional.empty();
    }
    Optional<Database> parsed = Database.parse(location, folder);
    if (parsed.isEmpty() && FileSource.locate(location, folder).isPresent()) {
      return Optional.empty();
    }
    if (parsed.isEmpty()) {
      throw new ToolException(
          "Cannot open "
              + location.substring(0, location.indexOf(':'))
              + ":// URLs. Use a JDBC URL, or postgres://, mysql://, mariadb://, trino://, snowflake://, sqlite:// or duckdb://");
    }
    Database database =
        parsed.get().withCredentials(environment, "SCHEMADRIFT_USER", "SCHEMADRIFT_PASSWORD");
    PlainLogins.warningFor(database).ifPresent(warnings);
    return Optional.of(database);
  }

  private Snapshot readDatabase(Database database, Scope scope) {
    return connectTo(EmbeddedFiles.existing(database)).snapshot(scope);
  }

  private Optional<String> tokenOf(Database database, Scope scope) {
    return connectTo(EmbeddedFiles.existing(database)).changeToken(scope);
  }

  private JdbcSource connectTo(Database database) {
    Drivers.require(database);
    NativeLibraries.loadFor(database);
    return options.build(
        JdbcSource.builder(
            database.withoutDownloads().url(), database.user(), database.password()));
  }

  private Snapshot readFile(Path file, Scope scope) {
    if (!Files.exists(file)) {
      boolean isGlob = file.toString().matches("(?is).*\\*.*\\.sql");
      throw new SnapshotException(
          "There is no file "
              + file
              + (isGlob ? ". To run several scripts, give their folder" : ""));
    }
    return EmbeddedFiles.recognise(file)
        .map(database -> readDatabase(database, scope))
        .or(
            () ->
                Optional.of(file)
                    .filter(ScriptSource::accepts)
                    .map(path -> new Scripts(this, scripts).read(path, scope)))
        .or(() -> SchemaFiles.tryRead(file).map(Snapshot::of))
        .orElseGet(() -> options.applyTo(SnapshotFile.of(file).snapshot(scope)));
  }
}
