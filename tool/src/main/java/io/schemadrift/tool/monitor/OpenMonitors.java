package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.Health;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.config.Notification;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.connect.Histories;
import io.schemadrift.tool.connect.Sources;
import io.schemadrift.tool.feed.Monitors;
import io.schemadrift.tool.notify.Webhook;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The monitors of a command's files, with their histories, until it ends. */
final class OpenMonitors implements AutoCloseable {
  /** The listener that {@code watch} prints through. */
  static final String WATCH_LISTENER = "watch";

  /** How long a command that scans once waits for its notifications. */
  static final int PATIENCE_SECONDS = 15;

  /** For the other notifications, once one has failed. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private static final Duration POLL = Duration.ofMillis(25);

  private final Invocation invocation;
  private final Histories histories;
  private final Map<Monitor, MonitorFile> files = new LinkedHashMap<>();

  private OpenMonitors(Invocation invocation) {
    this.invocation = invocation;
    histories = new Histories(invocation.environment());
  }

  /** Monitors that only read their history, and so need no connection and no webhook. */
  static OpenMonitors toRead(Invocation invocation, ConfigOption config) {
    return new OpenMonitors(invocation).open(config, OpenMonitors::reading);
  }

  /** Monitors that scan and notify, with what the command adds to each. */
  static OpenMonitors toScan(
      Invocation invocation, ConfigOption config, UnaryOperator<Monitor.Builder> more) {
    return new OpenMonitors(invocation)
        .open(config, (open, file) -> more.apply(open.scanning(file)));
  }

  /** Nothing is connected yet, so a failure leaves nothing to close. */
  private OpenMonitors open(
      ConfigOption config, BiFunction<OpenMonitors, MonitorFile, Monitor.Builder> builder) {
    for (MonitorFile file : config.read(invocation.terminal())) {
      try {
        files.put(builder.apply(this, file).build(), file);
      } catch (ToolException | IllegalArgumentException e) {
        throw new ToolException(file.path() + ": " + e.getMessage(), e);
      }
    }
    return this;
  }

  private Monitor.Builder reading(MonitorFile file) {
    Monitor.Builder monitor =
        file.monitor(
            scope -> {
              throw new IllegalStateException("This command only reads the history");
            });
    if (histories.isMissing(file.history(), file.folder())) {
      invocation
          .terminal()
          .warn(file.name() + " has no history yet. Start one with: schemadrift schema refresh");
      return monitor;
    }
    return monitor.history(histories.open(file.history(), file.folder()));
  }

  private Monitor.Builder scanning(MonitorFile file) {
    Environment environment = invocation.environment();
    Monitor.Builder monitor =
        file.monitor(
                new Sources(environment, file.timeout())
                    .ofSetting(file.connection(), file.folder()))
            .history(histories.open(file.history(), file.folder()))
            .listenerBackoff(Duration.ofMillis(500), Duration.ofMinutes(5));
    for (Notification notification : file.notifications()) {
      if (notification.name().equals(WATCH_LISTENER)) {
        throw new ToolException(
            "The name " + WATCH_LISTENER + " is taken. Give the notification another");
      }
      monitor.listener(notification.name(), new Webhook(notification, environment));
    }
    return monitor;
  }

  Monitors monitors() {
    return new Monitors(List.copyOf(files.keySet()));
  }

  /** Starts the schedules, and returns once each monitor has tried a scan, or on a stop. */
  void start(StopSignal stop) {
    files.forEach((monitor, file) -> monitor.start(file.interval()));
    for (Monitor monitor : files.keySet()) {
      invocation
          .terminal()
          .withProgress("scanning " + monitor.name(), () -> awaitFirstScan(monitor, stop))
          .ifPresent(
              time ->
                  invocation
                      .terminal()
                      .say(
                          "Watching "
                              + Words.count(monitor.summary().totalAssets(), "table")
                              + " of "
                              + monitor.name()));
    }
  }

  private static Optional<Instant> awaitFirstScan(Monitor monitor, StopSignal stop) {
    while (monitor.health().isHealthy() && monitor.health().lastSuccess().isEmpty()) {
      if (stop.await(POLL)) {
        break;
      }
    }
    return monitor.health().lastSuccess();
  }

  /**
   * Gives the notifications time before the process ends. What is left stays in the history.
   *
   * @param retry whether to wait on for one that has failed
   */
  void deliver(boolean retry) throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofSeconds(PATIENCE_SECONDS).toNanos();
    for (Monitor monitor : files.keySet()) {
      // A failed scan has been reported, and may have failed on the history that this needs.
      if (monitor.health().lastSuccess().isPresent() && !awaitDelivery(monitor, retry, deadline)) {
        invocation
            .terminal()
            .warn(
                "Not every notification of "
                    + monitor.name()
                    + " was delivered. The next refresh, watch or serve sends the rest");
      }
    }
  }

  private static boolean awaitDelivery(Monitor monitor, boolean retry, long deadline)
      throws InterruptedException {
    while (!monitor.awaitDelivery(POLL)) {
      boolean failed = !monitor.listenerHealth().values().stream().allMatch(Health::isHealthy);
      if (System.nanoTime() - deadline > 0 || (failed && !retry)) {
        return monitor.awaitDelivery(GRACE);
      }
    }
    return true;
  }

  @Override
  public void close() {
    files.keySet().forEach(Monitor::close);
    histories.close();
  }
}
