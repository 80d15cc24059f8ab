package io.schemadrift.tool.config;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Scope;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Durations;
import io.schemadrift.tool.text.Globs;
import io.schemadrift.tool.text.ToolException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A Sling monitor file with SchemaDrift's own keys. Reading it checks all of it. */
public final class MonitorFile {
  /** How long a scan may take, unless the user says otherwise. */
  public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

  /** Part of the file format: it holds beside disabled objects, unlike a monitor's own default. */
  private static final List<String> SLINGS_DEFAULT_EXCLUDE = List.of("*.*_tmp");

  private static final String[] KEYS = {
    "connection",
    "schemata",
    "defaults",
    "objects",
    "name",
    "interval",
    "timeout",
    "history",
    "pinned",
    "on_schema_change",
    "diff",
    "format_version"
  };

  private final Path path;
  private final String name;
  private final String connection;
  private final String history;
  private final Duration interval;
  private final Duration timeout;
  private final boolean pinned;
  private final Differ differ;
  private final List<Notification> notifications;
  private final List<String> excludes;
  private final Optional<Scope> scope;
  private final List<String> warnings = new ArrayList<>();

  private MonitorFile(Path path) {
    this.path = path;
    Section file = open(path);
    String stem = String.valueOf(path.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    Section schemata = file.section("schemata", "enabled", "exclude");
    TrackedObjects objects = new TrackedObjects(file);
    name = file.find("name").map(Setting::text).orElse(stem);
    connection = file.text("connection");
    history = file.find("history").map(Setting::text).orElse(stem + ".history.db");
    interval = file.read("interval", Durations::parse).orElse(Duration.ofMinutes(5));
    timeout = file.read("timeout", Durations::parse).orElse(DEFAULT_TIMEOUT);
    pinned = file.flag("pinned").orElse(false);
    differ = DiffSection.read(file).build();
    notifications = Notification.readAll(file.items("on_schema_change"));
    excludes = schemata.find("exclude").map(MonitorFile::patterns).orElse(SLINGS_DEFAULT_EXCLUDE);
    boolean enabled = schemata.flag("enabled").orElse(false);
    scope = enabled ? objects.scope() : Optional.empty();

    if (!objects.unusedKeys().isEmpty()) {
      warnings.add(
          path
              + ": only schemas are watched, so these keys have no effect: "
              + String.join(", ", objects.unusedKeys()));
    }
    if (scope.isEmpty()) {
      warnings.add(
          path
              + ": nothing is tracked, because "
              + (enabled
                  ? "no object has metadata: true"
                  : "schemata does not have enabled: true"));
    }
  }

  /** Reads a file, or throws a {@link ToolException} with the line that is wrong. */
  public static MonitorFile read(Path path) {
    return new MonitorFile(path);
  }

  /** Reads only a file's {@code diff} section. */
  public static Differ.Builder readDiffer(Path path) {
    return DiffSection.read(open(path));
  }

  private static Section open(Path path) {
    Setting root = YamlReader.read(path);
    // A newer file may have keys that this release does not know, so its version comes first.
    for (Setting member : root.members()) {
      if (member.key().equalsIgnoreCase("format_version") && !member.text().equals("1")) {
        throw member.error("this release reads format_version 1, not " + member.text());
      }
    }
    return root.section(KEYS);
  }

  private static List<String> patterns(Setting list) {
    return list.items().stream().map(item -> item.read(Globs::checked)).toList();
  }

  /** A monitor with this file's name, scope and differ. Only for a file that {@link #tracks}. */
  public Monitor.Builder monitor(SnapshotSource source) {
    return Monitor.builder(name, source)
        .scope(scope.orElseThrow())
        .excludes(excludes)
        .differ(differ)
        .pinned(pinned);
  }

  /** Whether the file turns tracking on for anything. If not, a warning says why. */
  public boolean tracks() {
    return scope.isPresent();
  }

  /** Where the file is. */
  public Path path() {
    return path;
  }

  /** Where the file's relative paths start. */
  public Path folder() {
    return path.toAbsolutePath().resolveSibling("");
  }

  /** The monitor's name. */
  public String name() {
    return name;
  }

  /** The source, as written. */
  public String connection() {
    return connection;
  }

  /** The history's place, as written. */
  public String history() {
    return history;
  }

  /** The pause between scans. */
  public Duration interval() {
    return interval;
  }

  /** How long a scan may take. */
  public Duration timeout() {
    return timeout;
  }

  /** Whom to tell of changes. */
  public List<Notification> notifications() {
    return notifications;
  }

  /** What the user should know of the file. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }
}
