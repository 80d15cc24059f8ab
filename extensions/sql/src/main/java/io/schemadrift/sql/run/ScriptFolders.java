package io.schemadrift.sql.run;

import io.schemadrift.sql.text.Dump;
import io.schemadrift.sql.text.SqlFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells scripts and their folders from other files, and from folders of data. */
public final class ScriptFolders {
  private static final Pattern SCRIPT = Pattern.compile("(?is).*\\.(sql|sql\\.gz|ddl|psql|pgsql)");
  private static final Pattern MIGRATION =
      Pattern.compile("(?is)([VB]\\d[\\d._]*__|\\d+[-_.]).*sql");

  /** Hive's files have no extension. */
  private static final Pattern DATA =
      Pattern.compile(
          "(?is).*\\.(parquet|parq|pq|csv|tsv|psv|json|jsonl|ndjson|avro|orc)(\\.\\w+)?|(part-)?\\d[^.]*");

  private ScriptFolders() {}

  public static boolean holdsScripts(Path path) {
    try {
      if (Files.isDirectory(path)) {
        return hasMigrations(path) || hasScriptsAndNoData(path);
      } else if (SCRIPT.matcher(name(path)).matches()) {
        return true;
      }
      String head =
          Files.isRegularFile(path) && !DATA.matcher(name(path)).matches()
              ? SqlFiles.head(path)
              : "";
      return head.startsWith("PGDMP") || (!head.contains("\0") && Dump.of(head).isPresent());
    } catch (IOException | UncheckedIOException unreadable) {
      return false;
    }
  }

  /** Beside numbered scripts, a data file is their seed or their tool's journal. */
  private static boolean hasMigrations(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.anyMatch(entry -> MIGRATION.matcher(name(entry)).matches());
    }
  }

  /** It stops at the first data file, since a lake has very many. */
  private static boolean hasScriptsAndNoData(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      boolean found = false;
      for (Iterator<Path> files = all.filter(Files::isRegularFile).iterator(); files.hasNext(); ) {
        String name = name(files.next());
        if (name.matches("(?is).*\\.sql")) {
          found = true;
        } else if (DATA.matcher(name).matches()) {
          return false;
        }
      }
      return found;
    }
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
