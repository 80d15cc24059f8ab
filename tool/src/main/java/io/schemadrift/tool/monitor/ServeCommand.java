package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.Monitor;
import io.schemadrift.tool.http.ApiServer;
import io.schemadrift.tool.http.Tokens;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Scans on a schedule, and serves the API and the page. */
@Command(
    name = "serve",
    description = "Scan and notify like watch, and serve the HTTP API and the page.",
    footer =
        "%nTokens come from "
            + Tokens.VARIABLE
            + ", as token:scope separated by commas. The scopes are read-only, read-write and admin.")
public final class ServeCommand extends MonitorCommand {
  private static final int HIGHEST_PORT = 65_535;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port, or 0 for any free one. Default: 8080.")
  int port = 8080;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on. Default: 127.0.0.1.")
  String host = "127.0.0.1";

  @Option(
      names = "--max-queued-refreshes",
      paramLabel = "N",
      description = "How many refreshes of a monitor may wait. Default: 100.")
  int maxQueuedRefreshes = 100;

  /** The command, for one run of the tool. */
  public ServeCommand(Invocation invocation) {
    super(invocation);
  }

  @Override
  public Integer call() throws InterruptedException {
    if (port < 0 || port > HIGHEST_PORT) {
      throw new ToolException("--port must lie from 0 to " + HIGHEST_PORT + ", not " + port);
    }
    if (maxQueuedRefreshes < 1) {
      throw new ToolException(
          "--max-queued-refreshes must be at least 1, not " + maxQueuedRefreshes);
    }
    if (host.isBlank()) {
      throw new ToolException("--host is empty. Is a shell variable unset?");
    }
    Tokens tokens = new Tokens(invocation.environment());
    StopSignal stop = StopSignal.ofProcess();
    try (OpenMonitors open =
            OpenMonitors.toScan(
                invocation,
                files(),
                (all, monitor) -> monitor.maxQueuedRefreshes(maxQueuedRefreshes));
        ApiServer server =
            new ApiServer(open.monitors(), tokens, invocation.environment().secrets())) {
      // A client that waits for the port can then rely on the baseline.
      open.start(stop);
      int bound = server.listen(host, port);
      terminal.say(
          "Serving on http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + bound);
      stop.await();
      // First, so that requests which wait for a scan get their answer.
      open.monitors().all().forEach(Monitor::close);
    }
    terminal.say("Stopped");
    return ExitCode.NO_DRIFT;
  }
}
