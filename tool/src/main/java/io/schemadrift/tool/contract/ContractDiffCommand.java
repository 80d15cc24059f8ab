package io.schemadrift.tool.contract;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.ContractDiff;
import io.schemadrift.expect.ContractJson;
import io.schemadrift.expect.ContractReport;
import io.schemadrift.expect.Contracts;
import io.schemadrift.model.Scope;
import io.schemadrift.model.TablePattern;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.options.DifferOptions;
import io.schemadrift.tool.options.GateOptions.FailOn;
import io.schemadrift.tool.options.SourceOptions;
import io.schemadrift.tool.options.VerdictOutput;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says whom a new version of contracts breaks. */
@Command(
    name = "diff",
    description = "Say whom a new version of a contract, or of a folder of them, breaks.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class ContractDiffCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "OLD", description = "A file or a folder of contracts.")
  Path older = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "Their new version, in any format.")
  Path newer = Path.of("");

  @Option(
      names = "--include",
      paramLabel = "GLOB",
      description = "Compare only the contracts of these tables.")
  List<TablePattern> includes = new ArrayList<>();

  @Option(names = "--exclude", paramLabel = "GLOB", description = "Leave out those of these.")
  List<TablePattern> excludes = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Compare only this table's contracts.")
  @Nullable String table;

  @Option(
      names = "--map-schema",
      paramLabel = "[OLD]=[NEW]",
      description = "Compare the contracts of two schemas with different names.")
  List<String> schemaNames = new ArrayList<>();

  @Mixin VerdictOutput output = new VerdictOutput();

  @Option(names = "--fail-on", paramLabel = "LEVEL", description = FailOn.HELP)
  FailOn failOn = FailOn.ANY;

  @Option(
      names = "--audience",
      paramLabel = "WHO",
      description = "Judge only for readers, or only for writers.")
  @Nullable Audience audience;

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public ContractDiffCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Contracts before =
        selected(Contracts.read(older).mapSchemas(DifferOptions.schemaPairs(schemaNames)));
    Contracts after = selected(Contracts.read(newer));
    if (before.list().isEmpty() && after.list().isEmpty()) {
      throw new ToolException("Nothing was compared: neither side has a contract in the scope");
    }
    ContractDiff diff = before.diff(after);
    diff.note().ifPresent(invocation.terminal()::note);
    output.print(
        invocation.terminal(),
        () -> ContractReport.text(diff, audience),
        () -> ContractReport.markdown(diff, audience),
        () -> Printable.text(ContractJson.write(diff)));
    output.tests(tests -> diff.addTo(tests, failOn.level(), audience));
    Impact worst = audience == null ? diff.impact() : diff.impactOn(audience);
    boolean found = !diff.changes().isEmpty() && worst.isAtLeast(failOn.level());
    return found && failOn != FailOn.NEVER ? ExitCode.DRIFT : ExitCode.NO_DRIFT;
  }

  private Contracts selected(Contracts contracts) {
    Scope scope = SourceOptions.scopeOf(includes, excludes);
    return (table == null ? contracts : contracts.forTable(table)).within(scope);
  }
}
