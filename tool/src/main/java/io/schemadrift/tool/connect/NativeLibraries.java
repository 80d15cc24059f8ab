package io.schemadrift.tool.connect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The drivers of SQLite and DuckDB unpack a library into the temp folder, and delete it only at an
 * orderly exit. A library that is loaded needs no file, so this loads it and deletes it at once.
 */
final class NativeLibraries {
  private static final String SQLITE_FOLDER = "org.sqlite.tmpdir";
  private static final String PREFIX = "schemadrift-sqlite-";

  /** A folder of this age is not one that a starting process is about to load from. */
  private static final Duration ABANDONED = Duration.ofMinutes(10);

  private static final Set<String> LOADED = new HashSet<>();

  private NativeLibraries() {}

  static synchronized void loadFor(Database database) {
    try {
      if (database.engine().equals("sqlite") && LOADED.add("sqlite")) {
        loadSqlite();
      } else if (database.engine().equals("duckdb") && LOADED.add("duckdb")) {
        loadDuckDb();
      }
    } catch (IOException | SQLException | ClassNotFoundException | LinkageError ignored) {
      // The real connection follows, and reports a library that does not load.
    }
  }

  /** Into a new private folder, since other users and processes share the temp folder. */
  private static void loadSqlite() throws IOException, SQLException {
    String parent = System.getProperty(SQLITE_FOLDER, System.getProperty("java.io.tmpdir"));
    Path own = Files.createTempDirectory(Path.of(parent), PREFIX);
    own.toFile().deleteOnExit();
    System.setProperty(SQLITE_FOLDER, own.toString());
    try {
      DriverManager.getConnection("jdbc:sqlite::memory:").close();
      sweep(own);
    } finally {
      System.setProperty(SQLITE_FOLDER, parent);
      delete(own);
    }
  }

  /** Removes what this user's processes left: killed while loading, or on Windows. */
  private static void sweep(Path own) throws IOException {
    Instant old = Files.getLastModifiedTime(own).toInstant().minus(ABANDONED);
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(own.resolveSibling(""), PREFIX + "*")) {
      for (Path folder : folders) {
        if (Files.isDirectory(folder, NOFOLLOW_LINKS)
            && Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))
            && Files.getLastModifiedTime(folder).toInstant().isBefore(old)) {
          delete(folder);
        }
      }
    }
  }

  private static void delete(Path folder) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "sqlite-*")) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
      Files.deleteIfExists(folder);
    } catch (IOException ignored) {
      // Windows keeps a library that is in use. A later sweep finds it.
    }
  }

  /** This driver takes no folder, so only Linux can say which of the files there is ours. */
  private static void loadDuckDb() throws IOException, ClassNotFoundException {
    Class.forName("org.duckdb.DuckDBNative");
    try (Stream<String> maps = Files.lines(Path.of("/proc/self/maps"), ISO_8859_1)) {
      for (String line : maps.filter(map -> map.matches(".*/libduckdb_java\\d+\\.so")).toList()) {
        Files.deleteIfExists(Path.of(line.substring(line.indexOf('/'))));
      }
    }
  }
}
