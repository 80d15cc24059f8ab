package io.schemadrift.tool.monitor;

import io.schemadrift.diff.Diff;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.report.DiffReport;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.ToolException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Scans on a schedule, and prints what is recorded. */
@Command(
    name = "watch",
    description = "Scan at each monitor's interval, print changes and notify, until stopped.")
public final class WatchCommand extends MonitorCommand {

  @Mixin FormatOption output = new FormatOption();

  /** The command, for one run of the tool. */
  public WatchCommand(Invocation invocation) {
    super(invocation);
  }

  @Override
  public Integer call() throws InterruptedException {
    StopSignal stop = StopSignal.ofProcess();
    try (OpenMonitors open =
        OpenMonitors.toScan(
            invocation,
            files(),
            monitor ->
                monitor.listener(OpenMonitors.WATCH_LISTENER, batch -> print(batch, stop)))) {
      open.start(stop);
      stop.await();
    }
    return ExitCode.NO_DRIFT;
  }

  /** What is printed here is an alert, and a body may hold a secret. */
  private static Diff withoutBodies(Diff diff) {
    return Diff.of(
        diff.changes().stream()
            .map(
                change ->
                    change.toBuilder()
                        .objects(
                            withoutBody(change.objectBefore()), withoutBody(change.objectAfter()))
                        .build())
            .toList(),
        diff.warnings());
  }

  private static @Nullable SchemaObject withoutBody(Optional<SchemaObject> object) {
    return object.map(one -> one.toBuilder().definition(Observed.unknown()).build()).orElse(null);
  }

  private void print(ChangeBatch batch, StopSignal stop) {
    try {
      output.print(
          terminal,
          () -> FeedLines.of(batch.entries()),
          () ->
              DiffReport.markdown(withoutBodies(batch.diff()))
                  + ConsumerTrees.of(batch.entries(), ImpactReport::markdown)
                  + "\n",
          () -> Json.compact(FeedJson.event(batch, batch.entries(), null)) + "\n");
    } catch (ToolException stdoutIsGone) {
      stop.fail(stdoutIsGone);
      throw stdoutIsGone;
    }
  }
}
