package io.schemadrift.tool.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.monitor.History;
import io.schemadrift.tool.text.ToolException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Opens the histories of monitor files, each once, and closes them together. */
public final class Histories implements AutoCloseable {
  /** A short timeout suits a small catalog, but a history also waits for other processes. */
  private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(10);

  private final Environment environment;
  private final Map<Database, JdbcHistory> opened = new HashMap<>();

  /** None is open yet. */
  public Histories(Environment environment) {
    this.environment = environment;
  }

  /** The history that a setting names. It is created at its first write. */
  public History open(String setting, Path folder, Duration scanTimeout) {
    Duration timeout = Collections.max(List.of(scanTimeout, LEAST_TIMEOUT));
    return opened.computeIfAbsent(
        locate(setting, folder),
        database -> {
          NativeLibraries.loadFor(database);
          return JdbcHistory.of(database.url(), database.user(), database.password(), timeout);
        });
  }

  /** Whether it is a SQLite file that is not there, which even reading would create. */
  public boolean isMissing(String setting, Path folder) {
    return EmbeddedFiles.of(locate(setting, folder)).filter(Files::notExists).isPresent();
  }

  /** Where a monitor counts its failed scans while its history cannot be reached. */
  public Path outageFile(Path monitorFile, String monitor) {
    String home = environment.get("HOME").orElseGet(() -> System.getProperty("user.home"));
    Path state =
        environment.get("XDG_STATE_HOME").map(Path::of).orElse(Path.of(home, ".local", "state"));
    String owner = monitorFile.toAbsolutePath().normalize() + "\n" + monitor;
    return state
        .resolve("schemadrift")
        .resolve("outages-" + UUID.nameUUIDFromBytes(owner.getBytes(UTF_8)) + ".json");
  }

  private Database locate(String setting, Path folder) {
    String location = environment.resolve(setting);
    Path base = Environment.isName(setting) ? Path.of("") : folder;
    Optional<Database> database = Database.parse(location, base);
    if (database.isEmpty() && location.contains("://")) {
      throw new ToolException(
          "A history is a SQLite file's path, or the URL of an H2, SQLite or PostgreSQL database");
    }
    return database
        .orElseGet(() -> Database.inFile("sqlite", base.resolve(location)))
        .withoutDownloads()
        .withCredentials(environment, "SCHEMADRIFT_HISTORY_USER", "SCHEMADRIFT_HISTORY_PASSWORD");
  }

  @Override
  public void close() {
    opened.values().forEach(JdbcHistory::close);
  }
}
