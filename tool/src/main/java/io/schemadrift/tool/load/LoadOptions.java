package io.schemadrift.tool.load;

import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.TableLoad;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.connect.ShellGlobs;
import io.schemadrift.tool.connect.Sources;
import io.schemadrift.tool.options.AgreementOption;
import io.schemadrift.tool.options.DifferOptions;
import io.schemadrift.tool.options.SourceOptions;
import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.options.VerdictOutput;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code fits} and {@code follow} share: the two sides, and the flags that shape a load. */
final class LoadOptions {
  private static final List<String> ONLY_FOR_DIFFS =
      List.of("--waive", "--override-impact", "--compare-names");

  @Parameters(
      index = "0",
      paramLabel = "SOURCE",
      description =
          "Where the rows come from: a URL, a file, a folder, a glob or an environment variable's name.")
  String source = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      hideParamSyntax = true,
      paramLabel = "TARGET",
      description = "Where they go. --include and --exclude do not apply to it.")
  List<String> rest = new ArrayList<>();

  /** Known once the sides are settled. */
  String target = "";

  @Mixin SourceOptions sources = new SourceOptions();

  @Option(
      names = "--target-include",
      paramLabel = "GLOB",
      description = "Read only these tables of a large target, such as 'raw.*'. May be repeated.")
  List<TablePattern> targetIncludes = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description =
          "Load only this table. For a file or a folder that is one table, the target's table that it goes to.")
  @Nullable String table;

  @Mixin AgreementOption agreement = new AgreementOption();
  @Mixin VerdictOutput output = new VerdictOutput();
  @Mixin DifferOptions differOptions = new DifferOptions();

  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  /**
   * Joins the paths of an expanded glob, and checks the options against these sides and any more.
   */
  void settleSides(Invocation invocation, List<Side> others) {
    List<String> two = ShellGlobs.two("SOURCE", "TARGET", source, rest);
    source = two.get(0);
    target = two.get(1);
    List<Side> sides = new ArrayList<>(others);
    sides.addAll(List.of(new Side("SOURCE", source), new Side("TARGET", target)));
    sources.checkOptions(invocation, sides);
  }

  Snapshot readTarget(Invocation invocation, Function<Sources, SnapshotSource> opener) {
    Scope scope = SourceOptions.scopeOf(targetIncludes, List.of());
    return sources.readWhole(invocation, "TARGET", scope, opener);
  }

  /** The flags that were given, among those whose names match. */
  List<String> given(Predicate<String> names) {
    return command.commandLine().getParseResult().matchedOptions().stream()
        .map(OptionSpec::longestName)
        .filter(names)
        .distinct()
        .toList();
  }

  /** The flags that say what was renamed between two snapshots of the source. */
  List<String> renameFlags() {
    return given(flag -> flag.startsWith("--rename-") || flag.equals("--migrations"));
  }

  void warnOfIdleFlags(Terminal terminal) {
    given(ONLY_FOR_DIFFS::contains)
        .forEach(flag -> terminal.warn(flag + " has no effect on a load"));
  }

  /** A typo in the table of {@code --ignore-column} would let the column into the load. */
  void warnOfUnmatchedTables(Terminal terminal, Supplier<LoadCheck> check) {
    List<TablePattern> unmatched = new ArrayList<>(differOptions.tablesOfIgnoredColumns());
    if (unmatched.isEmpty()) {
      return;
    }
    for (TableLoad load : check.get().tables()) {
      unmatched.removeIf(
          tables -> tables.matches(load.source().name()) || tables.matches(load.targetName()));
    }
    for (TablePattern tables : unmatched) {
      terminal.warn(
          Printable.line("--ignore-column: '" + tables + "' matches no table of the load"));
    }
  }

  /** The source, with only the table that {@code --table} names, under the name that it goes to. */
  Snapshot narrowed(Snapshot source, Snapshot target) {
    // A folder of tables that is read in part may be left with one, and is still no single table.
    if (targetIncludes.isEmpty() && target.loneTable().isPresent()) {
      TableName only = target.tables().get(0).name();
      return renamed(chosen(source, only.table()), only);
    } else if (source.loneTable().isPresent()) {
      Table file = source.tables().get(0);
      String name = Objects.requireNonNullElse(table, file.name().table());
      return renamed(file, target.findTable(name).map(Table::name).orElseGet(() -> newName(name)));
    }
    return table == null ? source : source.restrict(Scope.table(chosen(source, table).name()));
  }

  private Table chosen(Snapshot source, String namesake) {
    if (source.tables().size() == 1 && (table == null || source.loneTable().isPresent())) {
      return source.tables().get(0);
    }
    try {
      return source.table(Objects.requireNonNullElse(table, namesake));
    } catch (NoSuchElementException e) {
      throw new ToolException("SOURCE: " + e.getMessage() + ". Choose a table with --table", e);
    }
  }

  private TableName newName(String name) {
    int dot = table == null ? -1 : name.indexOf('.');
    return TableName.of(name.substring(0, Math.max(0, dot)), name.substring(dot + 1));
  }

  static Snapshot renamed(Table table, TableName name) {
    return Snapshot.builder()
        .table(table.toBuilder().name(name).build())
        .scope(Scope.table(name))
        .build();
  }
}
