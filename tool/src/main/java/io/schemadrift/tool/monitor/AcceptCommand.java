package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Takes the schema as right as it is. */
@Command(
    name = "accept",
    description =
        "Scan now, and take the schema as right: move a pinned baseline, or record the loss of every table.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class AcceptCommand implements Callable<Integer> {
  @Mixin ConfigOption config = new ConfigOption();
  @Mixin FormatOption output = new FormatOption();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public AcceptCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    try (OpenMonitors open = OpenMonitors.toScan(invocation, config, monitor -> monitor)) {
      ScanRound round = new ScanRound(invocation.terminal(), open.monitors().all(), this::accept);
      try {
        round.print(output, null);
      } finally {
        open.deliver(false);
      }
      return round.failed() ? ExitCode.ERROR : ExitCode.NO_DRIFT;
    }
  }

  private RefreshResult accept(Monitor monitor) {
    RefreshResult result = monitor.accept();
    invocation.terminal().say("Accepted the schema of " + monitor.name());
    return result;
  }
}
