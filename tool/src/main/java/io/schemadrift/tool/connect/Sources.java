package io.schemadrift.tool.connect;

import io.schemadrift.formats.SchemaFiles;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SnapshotFile;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.tool.text.ToolException;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Opens what users give as a source: a URL, a file, or a variable that holds either. */
public record Sources(Environment environment, ReadOptions options) {
  private static final Pattern URL_START = Pattern.compile("(?i)([a-z][a-z0-9+.-]+):/.*");
  private static final Path WORKING_FOLDER = Path.of("");

  /** The source that an argument names. A schema file gives its table whatever the scope. */
  public SnapshotSource ofArgument(String argument) {
    if (argument.isBlank()) {
      throw new ToolException("A source is empty. Is a shell variable unset?");
    }
    if (!Environment.isName(argument) || Files.exists(Path.of(argument))) {
      return open(argument.strip(), WORKING_FOLDER);
    }
    if (environment.get(argument).isEmpty()) {
      throw new ToolException(argument + " is no file, URL or environment variable");
    }
    return ofVariable(argument);
  }

  /** The source that a monitor file in {@code folder} names. */
  public SnapshotSource ofSetting(String setting, Path folder) {
    SnapshotSource source =
        Environment.isName(setting)
            ? ofVariable(setting)
            : open(environment.resolve(setting), folder);
    return scope -> source.snapshot(scope).restrict(scope);
  }

  /** Whether the file is a SQLite or DuckDB database. */
  public static boolean isDatabase(Path file) {
    return EmbeddedFiles.recognise(file).isPresent();
  }

  /** A variable may hold anything, so its value is not repeated. */
  private SnapshotSource ofVariable(String name) {
    String value = environment.resolve(name);
    if (!isUrl(value) && !new File(value).exists()) {
      throw new ToolException(
          "The environment variable "
              + name
              + " must hold a URL, such as postgres://user@host/database, or the path of a file that exists");
    }
    return open(value, WORKING_FOLDER);
  }

  private static boolean isUrl(String location) {
    return location.regionMatches(true, 0, "jdbc:", 0, 5) || URL_START.matcher(location).matches();
  }

  private SnapshotSource open(String location, Path folder) {
    if (!isUrl(location)) {
      return scope -> readFile(folder.resolve(location), scope);
    }
    if (location.startsWith("file:")) {
      return scope -> readFile(Path.of(URI.create(location.replace(" ", "%20"))), scope);
    }
    Optional<Database> parsed = Database.parse(location, folder);
    if (parsed.isEmpty()) {
      throw new ToolException(
          "Cannot open "
              + location.substring(0, location.indexOf(':'))
              + ":// URLs. Use a JDBC URL, or postgres://, mysql://, mariadb://, sqlite:// or duckdb://");
    }
    Database database =
        parsed.get().withCredentials(environment, "SCHEMADRIFT_USER", "SCHEMADRIFT_PASSWORD");
    return scope -> readDatabase(database, scope);
  }

  private Snapshot readDatabase(Database given, Scope scope) {
    Database database = EmbeddedFiles.existing(given);
    if (!Drivers.accept(database.url())) {
      throw new SnapshotException(
          "No driver accepts this jdbc:"
              + database.engine()
              + " URL. Check its form. For other engines than H2, PostgreSQL, MariaDB, MySQL and SQLite, give the driver's jar with --driver-path");
    }
    return options
        .build(JdbcSource.builder(database.url(), database.user(), database.password()))
        .snapshot(scope);
  }

  private Snapshot readFile(Path file, Scope scope) {
    if (!Files.exists(file)) {
      throw new SnapshotException("There is no file " + file);
    }
    if (Files.isDirectory(file)) {
      throw new SnapshotException(
          file
              + " is a folder. Give one file, such as a Delta commit file or an Iceberg metadata file");
    }
    return EmbeddedFiles.recognise(file)
        .map(database -> readDatabase(database, scope))
        .or(() -> SchemaFiles.tryRead(file).map(Snapshot::of))
        .orElseGet(() -> options.applyTo(SnapshotFile.of(file).snapshot(scope)));
  }
}
