package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.report.DiffReport;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.ToolException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Scans on a schedule, and prints what is recorded. */
@Command(
    name = "watch",
    description = "Scan at each monitor's interval, print changes and notify, until stopped.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class WatchCommand implements Callable<Integer> {
  @Mixin ConfigOption config = new ConfigOption();
  @Mixin FormatOption output = new FormatOption();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public WatchCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    StopSignal stop = StopSignal.ofProcess();
    try (OpenMonitors open =
        OpenMonitors.toScan(
            invocation,
            config,
            monitor ->
                monitor.listener(OpenMonitors.WATCH_LISTENER, batch -> print(batch, stop)))) {
      open.start(stop);
      stop.await();
    }
    return ExitCode.NO_DRIFT;
  }

  private void print(ChangeBatch batch, StopSignal stop) {
    try {
      output.print(
          invocation.terminal(),
          () -> FeedLines.of(batch.entries()),
          () -> DiffReport.markdown(batch.diff()) + "\n",
          () -> Json.compact(FeedJson.event(batch, batch.entries(), null)) + "\n");
    } catch (ToolException stdoutIsGone) {
      stop.fail(stdoutIsGone);
      throw stdoutIsGone;
    }
  }
}
