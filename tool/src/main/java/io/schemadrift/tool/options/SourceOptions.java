package io.schemadrift.tool.options;

import io.schemadrift.fleet.Fleet;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.connect.FileOptions;
import io.schemadrift.tool.connect.ReadOptions;
import io.schemadrift.tool.connect.ScriptOptions;
import io.schemadrift.tool.connect.Sources;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to read of a source, and for how long. */
public final class SourceOptions {
  @Option(
      names = "--include",
      paramLabel = "GLOB",
      description = "Read only these tables, such as 'public.*'. May be repeated.")
  List<TablePattern> includes = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Leave these tables out. May be repeated.")
  List<TablePattern> excludes = new ArrayList<>();

  @Option(
      names = "--exclude-shadow-tables",
      description = "Leave out the working tables of gh-ost and pt-online-schema-change.")
  boolean excludeShadowTables;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "How long reading a database may take. Default: 1m.")
  Duration timeout = MonitorFile.DEFAULT_TIMEOUT;

  @Option(
      names = "--columns-only",
      description =
          "Read no keys, checks, indexes or objects of a database. That saves queries on a warehouse.")
  boolean columnsOnly;

  @Option(names = "--grants", description = "Read grants and owners too.")
  boolean grants;

  @Option(
      names = "--skip-objects",
      paramLabel = "KIND",
      split = ",",
      description = "Leave out a kind of object, such as trigger or sequence.")
  List<ObjectKind> skipped = new ArrayList<>();

  @Option(
      names = "--option",
      paramLabel = "[SIDE:]NAME=VALUE",
      description =
          "How to read data files: delimiter, header_line, encoding, sample_rows, version, layout, name or threads. For one side only: before:version=3. May be repeated.")
  List<ReadingOption> options = new ArrayList<>();

  @Option(
      names = "--scratch",
      paramLabel = "ENGINE|URL",
      description =
          "Where .sql files and migration folders are run: h2, sqlite, duckdb, or a server on which a database is made and dropped. Default: the other side's embedded engine, or h2.")
  @Nullable String scratch;

  @Option(
      names = "--placeholder",
      paramLabel = "NAME=VALUE",
      description = "The value of a placeholder in SQL scripts. May be repeated.")
  Map<String, String> placeholders = new HashMap<>();

  /** The command's sources, once they are known. */
  private List<Side> sides = List.of();

  /** The tables that the flags select. */
  public Scope scope() {
    Scope scope = scopeOf(includes, excludes);
    return excludeShadowTables ? scope.excludeShadowTables() : scope;
  }

  /** The tables that such values of {@code --include} and {@code --exclude} select. */
  public static Scope scopeOf(List<TablePattern> includes, List<TablePattern> excludes) {
    Scope included = includes.isEmpty() ? Scope.all() : Scope.include(texts(includes));
    return included.exclude(texts(excludes));
  }

  private static String[] texts(List<TablePattern> patterns) {
    return patterns.stream().map(TablePattern::toString).toArray(String[]::new);
  }

  /** A source, and what the user knows it as, such as BEFORE. */
  public record Side(String role, String source) {}

  /** Refuses an {@code --option} that is for none of a command's sources, and notes them. */
  public void checkOptions(Invocation invocation, List<Side> sides) {
    this.sides = List.copyOf(sides);
    for (ReadingOption option : options) {
      List<Side> meant = sides.stream().filter(side -> option.isFor(side.role())).toList();
      if (meant.isEmpty()) {
        throw new ToolException(
            option
                + " names no side of this command, which has "
                + sides.stream()
                    .map(side -> ReadingOption.sideOf(side.role()))
                    .distinct()
                    .collect(Collectors.joining(" and ")));
      }
      List<String> data =
          meant.stream().filter(side -> isData(invocation, side)).map(Side::source).toList();
      if (data.isEmpty()) {
        invocation
            .terminal()
            .warn(option + " is ignored, because it applies only to data files and table folders");
      } else if (option.name().equals("version") && Set.copyOf(data).size() < data.size()) {
        throw new ToolException(
            "%s would compare a table with itself. Name the side, as in --option %s:version=%s"
                .formatted(option, ReadingOption.sideOf(meant.get(0).role()), option.value()));
      }
    }
  }

  /** Whether a source is data files or table folders. */
  public boolean isData(Invocation invocation, Side side) {
    return inRole(
        side.role(), () -> sources(invocation, side.role(), Map.of()).isData(side.source()));
  }

  /** Reads a source. A failure names it by its role, such as BEFORE: a URL may hold secrets. */
  public Snapshot read(Invocation invocation, String role, String source) {
    return read(invocation, role, source, scope());
  }

  /** Reads a source in another scope than the flags give. */
  public Snapshot read(Invocation invocation, String role, String source, Scope scope) {
    Sources sources = sources(invocation, role, Map.of());
    return read(invocation, role, () -> sources.ofArgument(source).snapshot(scope));
  }

  /** Reads every file of each table in a scope. The flags override these default options. */
  public SortedMap<TableName, Fleet.Builder> fleets(
      Invocation invocation, Side side, Scope scope, Map<String, String> defaults) {
    Sources sources = sources(invocation, side.role(), defaults);
    return read(invocation, side.role(), () -> sources.fleets(side.source(), scope));
  }

  /** Reads all of a source in this scope, whatever the flags leave out of others. */
  public Snapshot readWhole(
      Invocation invocation, String role, Scope scope, Function<Sources, SnapshotSource> opener) {
    return read(invocation, role, () -> opener.apply(whole(invocation, role)).snapshot(scope));
  }

  /** Opens sources with no kind of object left out. */
  public Sources whole(Invocation invocation, String role) {
    return sources(
        invocation, new ReadOptions(timeout, false, false, List.of(), fileOptions(role, Map.of())));
  }

  private Sources sources(Invocation invocation, String role, Map<String, String> defaults) {
    return sources(
        invocation,
        new ReadOptions(timeout, columnsOnly, grants, skipped, fileOptions(role, defaults)));
  }

  private Sources sources(Invocation invocation, ReadOptions options) {
    return new Sources(
        invocation.environment(),
        options,
        invocation.terminal()::showProgress,
        invocation.terminal()::warnOnce,
        new ScriptOptions(
            scratch,
            placeholders,
            sides.stream().map(Side::source).toList(),
            invocation.terminal()::warn));
  }

  /** An option for one side overrides one for all. */
  private FileOptions fileOptions(String role, Map<String, String> defaults) {
    Map<String, String> values = new HashMap<>(defaults);
    options.stream()
        .filter(option -> option.isFor(role))
        .sorted(Comparator.comparing(ReadingOption::side))
        .forEach(option -> values.put(option.name(), option.value()));
    return new FileOptions(
        values, "Give an option as --option " + ReadingOption.sideOf(role) + ":NAME=VALUE");
  }

  private static <T> T read(Invocation invocation, String role, Supplier<T> work) {
    return inRole(role, () -> invocation.terminal().withProgress("reading " + role, work));
  }

  private static <T> T inRole(String role, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw new ToolException(role + ": " + ToolException.describe(e), e);
    }
  }
}
