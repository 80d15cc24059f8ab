package io.schemadrift.tool.compare;

import io.schemadrift.diff.Diff;
import io.schemadrift.expect.ContractJson;
import io.schemadrift.expect.ContractReport;
import io.schemadrift.expect.ContractResult;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.Violation;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.connect.ShellGlobs;
import io.schemadrift.tool.options.AgreementOption;
import io.schemadrift.tool.options.GateOptions;
import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Holds a source to a snapshot, a schema file or contracts. */
@Command(
    name = "check",
    description = "Hold a source to a snapshot, a schema file or contracts.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class CheckCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "SOURCE",
      hideParamSyntax = true,
      description = "A URL, a file, a folder, a glob or an environment variable's name.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = "--expect",
      required = true,
      paramLabel = "FILE",
      description = "What the source should be like. Contracts may also be in a folder.")
  String expected = "";

  @Mixin Comparison comparison = new Comparison();
  @Mixin ReportOptions reportOptions = new ReportOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public CheckCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    if (arguments.size() > 1) {
      ShellGlobs.requireWhole(
          "--expect", expected, comparison.command.commandLine().getParseResult().originalArgs());
    }
    String source = ShellGlobs.one("SOURCE", arguments);
    if (!new File(expected).exists() || !Contracts.areIn(Path.of(expected))) {
      return comparison.run(
          invocation, new Side("--expect", expected), new Side("SOURCE", source), reportOptions);
    }
    Stream.concat(comparison.flagsOnlyForDiffs().stream(), reportOptions.given().stream())
        .filter(flag -> !flag.equals("--map-schema"))
        .forEach(
            flag ->
                invocation
                    .terminal()
                    .warn(
                        flag + " is ignored, because it applies to changes and not to a contract"));
    Contracts contracts = Contracts.read(Path.of(expected));
    contracts.note().ifPresent(invocation.terminal()::note);
    comparison.sources.checkOptions(invocation, List.of(new Side("SOURCE", source)));
    boolean namesTables = contracts.list().stream().allMatch(one -> one.table().isPresent());
    Checked checked = namesTables ? checkNamed(contracts, source) : checkOne(contracts, source);
    List<Warning> warnings = AgreementOption.warnOfFiles(invocation.terminal(), checked.source());
    ContractResult result = checked.result();
    comparison.output.print(
        invocation.terminal(),
        () -> ContractReport.text(result),
        () -> ContractReport.markdown(result),
        () -> Printable.text(ContractJson.write(result)));
    comparison.output.tests(tests -> comparison.gate.settle(result.addTo(tests), warnings));
    return result.passed() || comparison.gate.failOn == GateOptions.FailOn.NEVER
        ? comparison.gate.exitCode(
            comparison.gate.gate().evaluate(Diff.of(List.of(), warnings)),
            "every file meets the contract")
        : ExitCode.DRIFT;
  }

  private record Checked(Snapshot source, ContractResult result) {}

  private Checked checkNamed(Contracts all, String source) {
    Contracts mapped = all.mapSchemas(comparison.differOptions.schemaPairs());
    if (mapped.equals(all) && !comparison.differOptions.schemaPairs().isEmpty()) {
      invocation.terminal().warn("--map-schema moves no contract to another schema");
    }
    Contracts contracts = comparison.table == null ? mapped : mapped.forTable(comparison.table);
    Scope selected = comparison.sources.scope();
    Snapshot snapshot =
        comparison.sources.read(
            invocation, "SOURCE", source, selected.intersect(contracts.scope()));
    boolean forOneTable =
        contracts.list().stream().map(ExpectedSchema::table).distinct().count() == 1;
    // A lone file is one table, whatever it is called.
    ContractResult result =
        forOneTable && snapshot.loneTable().isPresent()
            ? contracts.forTable(snapshot.tables().get(0).name().toString()).evaluate(snapshot)
            : contracts.evaluate(snapshot, selected);
    if (result.tables().stream()
        .flatMap(table -> table.violations().stream())
        .anyMatch(
            found ->
                found.kind() == Violation.Kind.MISSING_TABLE && found.suggestion().isPresent())) {
      invocation
          .terminal()
          .note("If the contracts name another environment's schema, add --map-schema OLD=NEW");
    }
    return new Checked(snapshot, result);
  }

  private Checked checkOne(Contracts contracts, String source) {
    Snapshot whole = comparison.sources.read(invocation, "SOURCE", source);
    Table table =
        tableOfFile(contracts, whole).orElseGet(() -> comparison.chosenTable("SOURCE", whole));
    Snapshot alone = Snapshot.builder().engine(whole.engine().orElse(null)).table(table).build();
    ContractResult result = contracts.evaluate(alone);
    if (!table.knowsColumns()) {
      throw new ToolException(result.message());
    }
    return new Checked(alone, result);
  }

  /** Empty if --table chooses, or has to. */
  private Optional<Table> tableOfFile(Contracts contracts, Snapshot source) {
    return comparison.table == null ? contracts.defaultTable(source) : Optional.empty();
  }
}
