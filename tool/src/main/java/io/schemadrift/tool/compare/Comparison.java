package io.schemadrift.tool.compare;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.report.DiffReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.connect.HeadStart;
import io.schemadrift.tool.options.DifferOptions;
import io.schemadrift.tool.options.Format;
import io.schemadrift.tool.options.GateOptions;
import io.schemadrift.tool.options.SourceOptions;
import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.options.VerdictOutput;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * What {@code diff}, {@code impact} and {@code check} share: the options, the report and the exit
 * code.
 */
final class Comparison {
  @Mixin SourceOptions sources = new SourceOptions();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Compare only this table, as with a schema file or a contract.")
  @Nullable String table;

  @Mixin VerdictOutput output = new VerdictOutput();
  @Mixin GateOptions gate = new GateOptions();
  @Mixin DifferOptions differOptions = new DifferOptions();

  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  /** Both sides as they were read, and the differ for them. */
  record Sides(Snapshot before, Snapshot after, Differ differ, Optional<Tables> tables) {}

  /** The two tables that are compared in place of the whole sides. */
  record Tables(Table before, Table after) {}

  Sides read(Invocation invocation, Side first, Side second) {
    BiFunction<Snapshot, Snapshot, Differ> differ = differOptions.differ();
    sources.checkOptions(invocation, List.of(first, second));
    Snapshot before;
    Snapshot after;
    try (HeadStart unused = Rehearsal.start()) {
      before = sources.read(invocation, first.role(), first.source());
      after = sources.read(invocation, second.role(), second.source());
    }
    // A report has only the later side's warnings.
    before.warnings().stream()
        .filter(
            warning ->
                warning.code().equals(Warning.SCRIPTS_SKIPPED)
                    || warning.code().equals(Warning.SCRIPT_MISNAMED))
        .forEach(
            warning ->
                invocation
                    .terminal()
                    .warn(first.role() + ": " + Printable.line(warning.toString())));
    before = inScopeOf(after, before, invocation, first);
    after = inScopeOf(before, after, invocation, second);
    Optional<Tables> tables =
        table != null || before.loneTable().isPresent() || after.loneTable().isPresent()
            ? Optional.of(
                new Tables(
                    counterpart(first.role(), before, after),
                    counterpart(second.role(), after, before)))
            : Optional.empty();
    return new Sides(before, after, differ.apply(before, after), tables);
  }

  /** A golden file of MySQL has a fixed name for the database that the scope may spell out. */
  private Snapshot inScopeOf(Snapshot other, Snapshot read, Invocation invocation, Side side) {
    boolean missedByName =
        read.isSchemaless()
            && read.database().isEmpty()
            && read.schemas().isEmpty()
            && other.isSchemaless()
            && !other.tables().isEmpty();
    return missedByName
        ? sources.read(invocation, side.role(), side.source(), other.golden().scope())
        : read;
  }

  int run(Invocation invocation, Side first, Side second, ReportOptions options) {
    UnaryOperator<DiffReport> shortening = options.shortening();
    if (output.format == Format.JSON && !output.writesMarkdown()) {
      options
          .given()
          .forEach(
              flag ->
                  invocation.terminal().warn(flag + " is ignored, because JSON is always whole"));
    }
    Sides sides = read(invocation, first, second);
    Diff diff =
        sides
            .tables()
            .map(two -> sides.differ().diff(two.before(), two.after()))
            .orElseGet(() -> sides.differ().diff(sides.before(), sides.after()));
    DiffReport report =
        shortening.apply(
            DiffReport.of(diff).audience(gate.audience).stragglersAmong(sides.after().tables()));
    output.print(
        invocation.terminal(),
        report::text,
        report::markdown,
        () -> Printable.text(SchemaJson.write(diff)));
    output.tests(
        tests -> {
          sides
              .tables()
              .ifPresentOrElse(
                  two -> tests.test(two.after().name().toString(), List.of(), ""),
                  () -> tests.tables(sides.before(), sides.after()));
          tests.changes(diff, gate.failing(diff), gate.audience);
          gate.agreement.addTests(tests, diff.warnings());
        });
    return exitCode(diff, sides, first);
  }

  /** The code for this diff of the two sides. */
  int exitCode(Diff diff, Sides sides, Side first) {
    Snapshot before = sides.before();
    Snapshot after = sides.after();
    if (diff.isEmpty()
        && diff.comparedNothing()
        && sides.tables().isEmpty()
        && !after.tables().isEmpty()
        && !before.scope().equals(after.scope())) {
      throw unfitBaseline(first, "was taken with another scope, " + before.scope());
    }
    int exitCode = gate.exitCode(diff);
    if (exitCode == ExitCode.NO_DRIFT && before.tables().isEmpty()) {
      throw unfitBaseline(first, "has no table in its scope");
    }
    return exitCode;
  }

  private static ToolException unfitBaseline(Side side, String fault) {
    return new ToolException(
        "Nothing was compared: %s %s. If it is a baseline file, delete it or take it again"
            .formatted(side.role(), fault));
  }

  /** The flags that were given, and that have no effect where nothing is diffed. */
  List<String> flagsOnlyForDiffs() {
    List<String> flags = new ArrayList<>();
    for (OptionSpec option : CommandSpec.forAnnotatedObject(new DifferOptions()).options()) {
      if (command.commandLine().getParseResult().hasMatchedOption(option.longestName())) {
        flags.add(option.longestName());
      }
    }
    if (gate.audience != null) {
      flags.add("--audience");
    }
    return flags;
  }

  private Table counterpart(String role, Snapshot side, Snapshot other) {
    Optional<Table> namesake =
        table == null
            ? other.loneTable().flatMap(lone -> side.findTable(lone.name().table()))
            : Optional.empty();
    return namesake.orElseGet(() -> chosenTable(role, side));
  }

  /** The table that {@code --table} names, or else the only one. */
  Table chosenTable(String role, Snapshot side) {
    if (table != null && side.loneTable().isEmpty()) {
      try {
        return side.table(table);
      } catch (NoSuchElementException e) {
        throw new ToolException(role + ": " + e.getMessage(), e);
      }
    }
    if (side.tables().size() != 1) {
      throw new ToolException(
          role
              + " has "
              + Words.count(side.tables().size(), "table")
              + " in its scope, but exactly one is needed. Choose it with --table");
    }
    return side.tables().get(0);
  }
}
