package io.schemadrift.tool.connect;

import io.schemadrift.source.SnapshotException;
import io.schemadrift.tool.text.PercentEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a mistyped path from becoming a new, empty database. */
final class EmbeddedFiles {
  private static final Pattern FILE_URL = Pattern.compile("(?is)jdbc:(sqlite|duckdb):(.*)");
  private static final Pattern NO_FILE = Pattern.compile("(?i)|:.*|md:.*|memory:.*");

  private EmbeddedFiles() {}

  /** The file that a SQLite or DuckDB URL names. */
  static Optional<Path> of(Database database) {
    Matcher url = FILE_URL.matcher(database.url());
    if (!url.matches() || url.group(2).contains("mode=memory")) {
      return Optional.empty();
    }
    String path =
        url.group(2).strip().replaceFirst(database.engine().equals("sqlite") ? "\\?.*" : ";.*", "");
    if (path.startsWith("file:")) {
      path = PercentEncoding.decode(path.replaceFirst("^file:(//(localhost)?(?=/))?", ""));
    }
    return NO_FILE.matcher(path).matches() ? Optional.empty() : Optional.of(Path.of(path));
  }

  /** Whether it is a SQLite or DuckDB database whose file does not exist. */
  static boolean isMissing(Database database) {
    return of(database).filter(Files::notExists).isPresent();
  }

  /** The database, to be opened only if it exists. */
  static Database existing(Database database) {
    Path file = of(database).orElse(null);
    if (file != null && !Files.isRegularFile(file)) {
      throw new SnapshotException("There is no database file " + file.toAbsolutePath());
    }
    if (database.engine().equals("h2")
        && !database.url().startsWith("jdbc:h2:mem:")
        && !database.hasSetting("ifexists")) {
      return new Database(
          database.url().replaceFirst(";*$", ";IFEXISTS=TRUE"),
          database.user(),
          database.password());
    }
    return database;
  }

  /** The SQLite or DuckDB database that a file holds, by its first bytes. */
  static Optional<Database> recognise(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(16), StandardCharsets.ISO_8859_1);
      if (start.startsWith("SQLite format 3")) {
        return Optional.of(Database.inFile("sqlite", file));
      }
      boolean duckdb = start.startsWith("DUCK", 8) && start.endsWith("\0");
      return duckdb ? Optional.of(Database.inFile("duckdb", file)) : Optional.empty();
    } catch (IOException e) {
      throw new SnapshotException("Cannot read " + file + ": " + e, e);
    }
  }
}
