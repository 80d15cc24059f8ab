package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.report.DiffReport;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.ToolException;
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
            (all, monitor) ->
                monitor.listener(OpenMonitors.WATCH_LISTENER, batch -> print(batch, all, stop)))) {
      open.start(stop);
      stop.await();
    }
    return ExitCode.NO_DRIFT;
  }

  /** What is printed here is an alert, so it quotes no body. */
  private void print(ChangeBatch batch, OpenMonitors open, StopSignal stop) {
    try {
      output.print(
          terminal,
          () -> FeedLines.ofScan(batch.entries(), open.tablesOf(batch.monitor())),
          () ->
              DiffReport.of(batch.diff())
                      .withoutBodies()
                      .stragglersAmong(open.tablesOf(batch.monitor()))
                      .markdown()
                  + ConsumerTrees.of(batch.entries(), ImpactReport::markdown)
                  + "\n",
          () -> Json.compact(FeedJson.event(batch, batch.entries(), null)) + "\n");
    } catch (ToolException stdoutIsGone) {
      stop.fail(stdoutIsGone);
      throw stdoutIsGone;
    }
  }
}
