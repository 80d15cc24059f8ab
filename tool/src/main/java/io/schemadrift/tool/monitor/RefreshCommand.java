package io.schemadrift.tool.monitor;

import io.schemadrift.diff.Diff;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.tool.options.GateOptions;
import io.schemadrift.tool.options.VerdictOutput;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Scans once. The scan always ends before the process does, since nothing else would finish it. */
@Command(
    name = "refresh",
    description = "Scan now, and record and report what changed. The first scan is the baseline.")
public final class RefreshCommand extends MonitorCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "ASSET",
      description = "One table, by its name or UUID. Default: all.")
  @Nullable String asset;

  @Option(
      names = "--wait",
      description =
          "Also wait, up to "
              + Deliveries.PATIENCE_SECONDS
              + " s, while failed notifications are tried again.")
  boolean waitForRetries;

  @Option(
      names = "--require-delivery",
      description = "Wait as --wait does, and exit with 2 if an alert is undelivered or set aside.")
  boolean requireDelivery;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Also report what other scans recorded from this time on.")
  @Nullable Instant since;

  @Mixin VerdictOutput output = new VerdictOutput();
  @Mixin GateOptions gate = new GateOptions();

  /** The command, for one run of the tool. */
  public RefreshCommand(Invocation invocation) {
    super(invocation);
  }

  @Override
  public Integer call() throws InterruptedException {
    Refresh target = asset == null ? Refresh.all() : Refresh.of(asset);
    Refresh refresh = since == null ? target : target.since(since);
    try (OpenMonitors open = OpenMonitors.toScan(invocation, files())) {
      List<Monitor> chosen =
          asset == null ? open.monitors().all() : List.of(open.monitors().owner(asset));
      ScanRound round =
          open.scanOnce(
              chosen, monitor -> monitor.refresh(refresh), output, gate.audience, patience());
      output.tests(tests -> round.addTests(tests, gate));
      if (round.failed()) {
        return ExitCode.ERROR;
      }
      if (requireDelivery && !open.allDelivered()) {
        throw new ToolException("Not every alert was delivered, as --require-delivery asks");
      }
      return gate.agreement.refuses(round.warnings())
          ? ExitCode.DRIFT
          : round.diffs().stream()
              .map(RefreshCommand::lenient)
              .mapToInt(gate::exitCode)
              .max()
              .orElse(ExitCode.NO_DRIFT);
    }
  }

  private Deliveries.Patience patience() {
    if (requireDelivery) {
      return Deliveries.Patience.WHILE_IT_MOVES;
    }
    return waitForRetries ? Deliveries.Patience.WITH_RETRIES : Deliveries.Patience.UNTIL_A_FAILURE;
  }

  /** A monitor file may list a table that was dropped or is yet to come, so that only warns. */
  private static Diff lenient(Diff diff) {
    return Diff.of(
        diff.changes(),
        diff.warnings().stream()
            .filter(warning -> !warning.code().equals(Warning.UNMATCHED_PATTERN))
            .toList());
  }
}
