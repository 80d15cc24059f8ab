package io.schemadrift.tool.load;

import io.schemadrift.diff.Differ;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.follow.Action;
import io.schemadrift.follow.Follower;
import io.schemadrift.follow.Plan;
import io.schemadrift.jdbc.JdbcTarget;
import io.schemadrift.json.LoadJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.LoadReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.options.AgreementOption;
import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints, or runs, the DDL that makes a source's rows load into a target. */
@Command(
    name = "follow",
    description = "Print, or run, the DDL that makes a source's rows load into a target.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class FollowCommand implements Callable<Integer> {
  @Option(
      names = "--since",
      paramLabel = "SNAPSHOT",
      description = "The source as the target last followed it. Its renames since are repeated.")
  @Nullable String since;

  @Option(names = "--apply", description = "Run the DDL on the target.")
  boolean apply;

  @Option(
      names = "--allow",
      paramLabel = "ACTION",
      split = ",",
      description = "Allow only some of add, widen, relax and rename.")
  List<Action> allowed = new ArrayList<>();

  @Option(
      names = "--lock-timeout",
      paramLabel = "DURATION",
      description = "How long a statement may wait for a lock. Default: 10s.")
  @Nullable Duration lockTimeout;

  @Mixin LoadOptions load = new LoadOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public FollowCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Terminal terminal = invocation.terminal();
    load.settleSides(invocation, since == null ? List.of() : List.of(new Side("--since", since)));
    load.warnOfIdleFlags(terminal);
    if (since == null && !load.renameFlags().isEmpty()) {
      throw new ToolException(
          load.renameFlags().get(0) + " needs --since, with a snapshot from before the rename");
    }
    Plan plan = plan().orElse(null);
    if (plan == null) {
      load.output.refuse(terminal, "Nothing is planned, because the files disagree");
      return ExitCode.DRIFT;
    }
    plan.warnings().forEach(warning -> terminal.warn(Printable.line(warning.toString())));
    load.output.print(
        terminal,
        plan::sql,
        () -> LoadReport.markdown(plan),
        () -> Printable.text(LoadJson.write(plan)));
    load.output.tests(tests -> tests.plan(plan));
    if (apply && !plan.isEmpty()) {
      JdbcTarget.of(load.sources.whole(invocation, "TARGET").database(load.target)).apply(plan);
      terminal.say("Applied " + Words.count(plan.steps().size(), "step"));
    }
    return plan.refusals().isEmpty() ? ExitCode.NO_DRIFT : ExitCode.DRIFT;
  }

  /** Empty if the source is refused for its files. */
  private Optional<Plan> plan() {
    Follower.Builder follower = Follower.builder();
    if (!allowed.isEmpty()) {
      follower.allow(allowed.toArray(Action[]::new));
    }
    if (lockTimeout != null) {
      follower.lockTimeout(lockTimeout);
    }
    BiFunction<Snapshot, Snapshot, Differ> differs = load.differOptions.differ();
    Snapshot earlier = since == null ? null : load.sources.read(invocation, "--since", since);
    Snapshot whole = load.sources.read(invocation, "SOURCE", load.source);
    Snapshot target =
        load.readTarget(
            invocation,
            sources -> apply ? sources.database(load.target) : sources.ofTarget(load.target));
    Snapshot source = load.narrowed(whole, target);
    if (load.agreement.refuses(AgreementOption.warnOfFiles(invocation.terminal(), source))) {
      return Optional.empty();
    }
    if (earlier != null && whole.loneTable().isPresent() && earlier.tables().size() == 1) {
      // Two versions of a schema file rarely have one name.
      earlier = LoadOptions.renamed(earlier.tables().get(0), source.tables().get(0).name());
    }
    Differ differ = differs.apply(earlier == null ? source : earlier, source);
    load.warnOfUnmatchedTables(invocation.terminal(), () -> LoadCheck.of(source, target, differ));
    Follower built = follower.differ(differ).build();
    return Optional.of(
        earlier == null ? built.plan(source, target) : built.plan(earlier, source, target));
  }
}
