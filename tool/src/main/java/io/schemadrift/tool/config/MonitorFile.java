package io.schemadrift.tool.config;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Durations;
import io.schemadrift.tool.connect.FileOptions;
import io.schemadrift.tool.connect.ScriptOptions;
import io.schemadrift.tool.text.Globs;
import io.schemadrift.tool.text.ToolException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A Sling monitor file with SchemaDrift's own keys. Reading it checks all of it.
 *
 * @param connection the source, as written
 * @param history the history's place, as written
 * @param interval the pause between scans
 * @param timeout how long a scan may take
 * @param options how data files are read
 * @param scripts how SQL scripts are run
 * @param scope empty if nothing is tracked
 * @param warnings what the user should know of the file
 */
public record MonitorFile(
    Path path,
    String name,
    String connection,
    String history,
    Duration interval,
    Duration timeout,
    Optional<Duration> fullReadEvery,
    int failuresBeforeAlert,
    boolean columnsOnly,
    boolean grants,
    List<ObjectKind> skippedObjects,
    Map<String, String> options,
    ScriptOptions scripts,
    boolean pinned,
    Differ differ,
    Optional<ConsumersSection> consumers,
    List<Notification> notifications,
    List<String> excludes,
    Optional<Scope> scope,
    List<String> warnings) {
  /** How long a scan may take, unless the user says otherwise. */
  public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

  /** A scan may read twice, and then has this long before it is overdue. */
  private static final Duration TIME_TO_RECORD = Duration.ofSeconds(5);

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
    "full_read_every",
    "failures_before_alert",
    "exclude_shadow_tables",
    "columns_only",
    "grants",
    "skip_objects",
    "options",
    "scratch",
    "placeholders",
    "history",
    "pinned",
    "on_schema_change",
    "diff",
    "consumers",
    "format_version"
  };

  /** Reads a file, or throws a {@link ToolException} with the line that is wrong. */
  public static MonitorFile read(Path path) {
    Section file = open(path);
    String stem = String.valueOf(path.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    Section schemata = file.section("schemata", "enabled", "exclude");
    TrackedObjects objects = new TrackedObjects(file);
    boolean enabled = schemata.flag("enabled").orElse(false);
    Optional<Scope> scope = enabled ? objects.scope() : Optional.empty();
    List<String> warnings = new ArrayList<>();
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
    Optional<ConsumersSection> consumers = consumers(file, path);
    return new MonitorFile(
        path,
        file.find("name").map(Setting::text).orElse(stem),
        file.text("connection"),
        file.find("history").map(Setting::text).orElse(stem + ".history.db"),
        file.read("interval", Durations::parse).orElse(Duration.ofMinutes(5)),
        file.read("timeout", Durations::parse).orElse(DEFAULT_TIMEOUT),
        file.read("full_read_every", Durations::parse),
        file.read("failures_before_alert", MonitorFile::count).orElse(3),
        file.flag("columns_only").orElse(false),
        file.flag("grants").orElse(false),
        file.items("skip_objects").stream().map(kind -> kind.read(ObjectKind::parse)).toList(),
        options(file),
        scripts(file),
        file.flag("pinned").orElse(false),
        new DiffSection(file).read().build(),
        consumers,
        Notification.readAll(file.items("on_schema_change"), consumers.isPresent()),
        schemata.find("exclude").map(MonitorFile::patterns).orElse(SLINGS_DEFAULT_EXCLUDE),
        file.flag("exclude_shadow_tables").orElse(false)
            ? scope.map(Scope::excludeShadowTables)
            : scope,
        List.copyOf(warnings));
  }

  /** Reads only a file's {@code diff} section. */
  public static Differ.Builder readDiffer(Path path) {
    return new DiffSection(open(path)).read();
  }

  /** Reads only a file's {@code consumers} section. */
  public static Optional<ConsumersSection> readConsumers(Path path) {
    return consumers(open(path), path);
  }

  private static Optional<ConsumersSection> consumers(Section file, Path path) {
    return file.find("consumers").map(section -> new ConsumersSection(section, path));
  }

  private static Map<String, String> options(Section file) {
    Map<String, String> options = new HashMap<>();
    for (Setting option : file.members("options")) {
      String name = option.key().strip().toLowerCase(Locale.ROOT);
      // A delimiter may be a space or a tab.
      String value = option.written().length() == 1 ? option.written() : option.text();
      option.apply(() -> FileOptions.check(name, value));
      if (options.put(name, value) != null) {
        throw option.error("\"" + name + "\" is given twice");
      }
    }
    return Map.copyOf(options);
  }

  private static ScriptOptions scripts(Section file) {
    Map<String, String> placeholders = new HashMap<>();
    file.members("placeholders").forEach(one -> placeholders.put(one.key(), one.text()));
    return ScriptOptions.of(file.find("scratch").map(Setting::text).orElse(null), placeholders);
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

  private static int count(String text) {
    if (!text.matches("[1-9]\\d{0,5}")) {
      throw new IllegalArgumentException("expected a number from 1 to 999999, not " + text);
    }
    return Integer.parseInt(text);
  }

  private static List<String> patterns(Setting list) {
    return list.items().stream().map(item -> item.read(Globs::checked)).toList();
  }

  /**
   * A monitor with this file's name, scope, differ and consumers. Only for a file that {@link
   * #tracks}.
   */
  public Monitor.Builder monitor(SnapshotSource source) {
    Monitor.Builder monitor =
        Monitor.builder(name, source)
            .scope(scope.orElseThrow())
            .excludes(excludes)
            .differ(differ)
            .pinned(pinned)
            .failuresBeforeAlert(failuresBeforeAlert)
            .overdueAfter(timeout.multipliedBy(2).plus(TIME_TO_RECORD));
    fullReadEvery.ifPresent(monitor::fullReadEvery);
    consumers.ifPresent(section -> monitor.consumers(section::resolve));
    return monitor;
  }

  /** Whether the file turns tracking on for anything. If not, a warning says why. */
  public boolean tracks() {
    return scope.isPresent();
  }

  /** Where the file's relative paths start. */
  public Path folder() {
    return path.toAbsolutePath().resolveSibling("");
  }

  /** The connection may hold a password. */
  @Override
  public String toString() {
    return path.toString();
  }
}
