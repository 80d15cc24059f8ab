package io.schemadrift.tool.compare;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Diff;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.GateResult;
import io.schemadrift.json.ImpactJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.options.ConsumerOptions;
import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.process.Invocation;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Names the consumers that the changes between two sources affect. */
@Command(
    name = "impact",
    description = "Name the queries, views and dbt models that a change breaks.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class ImpactCommand implements Callable<Integer> {
  @Mixin BeforeAndAfter sources = new BeforeAndAfter();

  @Mixin ConsumerOptions consumerOptions = new ConsumerOptions();
  @Mixin Comparison comparison = new Comparison();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public ImpactCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    if (comparison.gate.audience != null) {
      invocation
          .terminal()
          .warn(
              "--audience is ignored, because each consumer is judged by what it reads and writes");
    }
    Function<Snapshot, Consumers> resolver =
        consumerOptions.resolver(comparison.differOptions.config());
    List<Side> given = sources.sides();
    Side first = given.get(0);
    Comparison.Sides sides = comparison.read(invocation, first, given.get(1));
    Consumers consumers =
        invocation
            .terminal()
            .withProgress("reading the consumers", () -> resolver.apply(sides.before()));
    DriftGate gate = comparison.gate.gate().differ(sides.differ()).using(consumers);
    GateResult result =
        sides
            .tables()
            .map(two -> gate.evaluate(two.before(), two.after()))
            .orElseGet(() -> gate.evaluate(sides.before(), sides.after()));
    Supplier<ImpactReport> report =
        () -> ImpactReport.of(result.diff(), result.affected(), consumers.unresolved());

    comparison.output.print(
        invocation.terminal(),
        () -> report.get().text(),
        () -> report.get().markdown(),
        () ->
            Printable.text(
                ImpactJson.write(result.diff(), result.affected(), consumers.unresolved())));
    comparison.output.tests(
        tests -> {
          tests.consumers(consumers.names(), result.affected(), comparison.gate.failOn.level());
          comparison.gate.settle(tests, result.diff().warnings());
        });
    if (consumers.names().isEmpty()) {
      invocation
          .terminal()
          .warn("No consumer was given, and BEFORE has no view. Use --sql, --dbt or --using");
      // No change can be a finding, but the comparison itself can still be in doubt.
      return comparison.exitCode(Diff.of(List.of(), result.diff().warnings()), sides, first);
    }
    return comparison.gate.exitCode(result, "a consumer is affected");
  }
}
