package io.schemadrift.tool.monitor;

import io.schemadrift.diff.Change;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Takes the schema as right as it is. */
@Command(
    name = "accept",
    description =
        "Scan now, and take the schema as right: move a pinned baseline, or record the loss of every table.")
public final class AcceptCommand extends MonitorCommand {

  @Mixin FormatOption output = new FormatOption();

  /** The command, for one run of the tool. */
  public AcceptCommand(Invocation invocation) {
    super(invocation);
  }

  @Override
  public Integer call() throws InterruptedException {
    try (OpenMonitors open = OpenMonitors.toScan(invocation, files())) {
      ScanRound round =
          open.scanOnce(
              open.monitors().all(),
              this::accept,
              output,
              null,
              Deliveries.Patience.UNTIL_A_FAILURE);
      return round.failed() ? ExitCode.ERROR : ExitCode.NO_DRIFT;
    }
  }

  private RefreshResult accept(Monitor monitor) {
    List<Change> earlier = outstanding(monitor);
    RefreshResult result = monitor.accept();
    terminal.say("Accepted the schema of " + monitor.name());
    if (!earlier.isEmpty()) {
      terminal.say("Recorded earlier, and no longer outstanding:");
      earlier.forEach(change -> terminal.say("  " + Printable.line(change.toString())));
    }
    return result;
  }

  private static List<Change> outstanding(Monitor monitor) {
    try {
      return monitor.outstanding().changes();
    } catch (HistoryException e) {
      // The scan reads the history too, and reports its failure without stopping other monitors.
      return List.of();
    }
  }
}
