package io.schemadrift.tool.load;

import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.json.LoadJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.report.LoadReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.options.AgreementOption;
import io.schemadrift.tool.options.GateOptions;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Says whether a source's rows load into a target. */
@Command(
    name = "fits",
    description = "Say whether a source's rows load into a target.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class FitsCommand implements Callable<Integer> {
  @Option(names = "--fail-on", paramLabel = "LEVEL", description = GateOptions.FailOn.HELP)
  GateOptions.FailOn failOn = GateOptions.FailOn.ANY;

  @Mixin LoadOptions load = new LoadOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public FitsCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Terminal terminal = invocation.terminal();
    load.settleSides(invocation, List.of());
    load.warnOfIdleFlags(terminal);
    load.renameFlags().forEach(flag -> terminal.warn(flag + " has no effect: a load goes by name"));
    BiFunction<Snapshot, Snapshot, Differ> differ = load.differOptions.differ();
    Snapshot source = load.sources.read(invocation, "SOURCE", load.source);
    Snapshot target = load.readTarget(invocation, sources -> sources.ofArgument(load.target));
    Snapshot loaded = load.narrowed(source, target);
    List<Warning> warnings = AgreementOption.warnOfFiles(terminal, loaded);
    LoadCheck check = LoadCheck.of(loaded, target, differ.apply(source, source));
    load.warnOfUnmatchedTables(terminal, () -> check);
    load.output.print(
        terminal,
        () -> check + "\n",
        () -> LoadReport.markdown(check),
        () -> Printable.text(LoadJson.write(check)));
    boolean fails =
        switch (failOn) {
          case ANY, RISKY -> check.impact() != Impact.SAFE;
          case BREAKING -> check.impact() == Impact.BREAKING;
          case NEVER -> false;
        };
    load.output.tests(
        tests -> {
          tests.load(check, failOn == GateOptions.FailOn.BREAKING ? Impact.BREAKING : Impact.RISKY);
          load.agreement.addTests(fails ? tests : tests.withoutFailures(), warnings);
        });
    return fails || load.agreement.refuses(warnings) ? ExitCode.DRIFT : ExitCode.NO_DRIFT;
  }
}
