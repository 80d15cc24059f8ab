package io.schemadrift.tool.monitor;

import io.schemadrift.diff.Audience;
import io.schemadrift.model.Table;
import io.schemadrift.model.TablePattern;
import io.schemadrift.monitor.Asset;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.config.ConsumersSection;
import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.config.Notification;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.connect.FileOptions;
import io.schemadrift.tool.connect.Histories;
import io.schemadrift.tool.connect.ReadOptions;
import io.schemadrift.tool.connect.Sources;
import io.schemadrift.tool.feed.Monitors;
import io.schemadrift.tool.notify.Notifiers;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The monitors of a command's files, with their histories, until it ends. */
final class OpenMonitors implements AutoCloseable {
  /** The listener that {@code watch} prints through. */
  static final String WATCH_LISTENER = "watch";

  private static final Duration POLL = Duration.ofMillis(25);

  private final Terminal terminal;
  private final Environment environment;
  private final Histories histories;
  private final Notifiers notifiers;
  private final Map<Monitor, MonitorFile> files = new LinkedHashMap<>();
  private boolean delivered;

  /** Nothing is connected yet, so a failure leaves nothing to close. */
  private OpenMonitors(
      Invocation invocation,
      List<MonitorFile> given,
      BiFunction<OpenMonitors, MonitorFile, Monitor.Builder> builder) {
    terminal = invocation.terminal();
    environment = invocation.environment();
    histories = new Histories(environment);
    notifiers = new Notifiers(environment);
    for (MonitorFile file : given) {
      try {
        files.put(builder.apply(this, file).build(), file);
      } catch (ToolException | IllegalArgumentException e) {
        throw new ToolException(file.path() + ": " + e.getMessage(), e);
      }
    }
  }

  /** Monitors that only read their history, and so need no connection and no webhook. */
  static OpenMonitors toRead(Invocation invocation, List<MonitorFile> files) {
    return new OpenMonitors(invocation, files, OpenMonitors::reading);
  }

  /** Monitors that send what their history holds, and so need no connection. */
  static OpenMonitors toNotify(Invocation invocation, List<MonitorFile> files) {
    return new OpenMonitors(
        invocation, files, (open, file) -> open.notifying(file, open.reading(file)));
  }

  /** Monitors that scan and notify. */
  static OpenMonitors toScan(Invocation invocation, List<MonitorFile> files) {
    return toScan(invocation, files, (open, monitor) -> {});
  }

  /** Monitors that scan and notify, with what the command adds to each. */
  static OpenMonitors toScan(
      Invocation invocation,
      List<MonitorFile> files,
      BiConsumer<OpenMonitors, Monitor.Builder> more) {
    files.forEach(file -> file.consumers().ifPresent(ConsumersSection::requireFiles));
    return new OpenMonitors(
        invocation,
        files,
        (open, file) -> {
          Monitor.Builder monitor = open.scanning(file);
          more.accept(open, monitor);
          return monitor;
        });
  }

  private Monitor.Builder reading(MonitorFile file) {
    Monitor.Builder monitor =
        file.monitor(
            scope -> {
              throw new IllegalStateException("This command only reads the history");
            });
    if (histories.isMissing(file.history(), file.folder())) {
      terminal.warn(
          file.name() + " has no history yet. Start one with: schemadrift schema refresh");
      return monitor;
    }
    return monitor.history(histories.open(file.history(), file.folder(), file.timeout()));
  }

  private Monitor.Builder scanning(MonitorFile file) {
    Sources sources =
        new Sources(
            environment,
            new ReadOptions(
                file.timeout(),
                file.columnsOnly(),
                file.grants(),
                file.skippedObjects(),
                new FileOptions(
                    file.options(),
                    "Options go into the monitor file, as in options: {NAME: VALUE}")),
            terminal::showProgress,
            terminal::warnOnce,
            file.scripts());
    Monitor.Builder monitor =
        file.monitor(sources.ofSetting(file.connection(), file.folder()))
            .history(histories.open(file.history(), file.folder(), file.timeout()))
            .outageFile(histories.outageFile(file.path(), file.name()));
    return notifying(file, monitor);
  }

  private Monitor.Builder notifying(MonitorFile file, Monitor.Builder monitor) {
    monitor.listenerBackoff(Duration.ofMillis(500), Duration.ofMinutes(5));
    for (Notification notification : file.notifications()) {
      if (notification.name().equals(WATCH_LISTENER)) {
        throw new ToolException(
            "The name " + WATCH_LISTENER + " is taken. Give the notification another");
      }
      ChangeListener webhook = notifiers.listener(notification, () -> tablesOf(file.name()));
      notification
          .onlyAffecting()
          .ifPresentOrElse(
              names ->
                  monitor.listenerOnlyAffecting(
                      notification.name(), webhook, names.toArray(String[]::new)),
              () -> monitor.listener(notification.name(), webhook));
    }
    return monitor;
  }

  /** The tables that the monitor of this name watches, as its last scan found them. */
  List<Table> tablesOf(String name) {
    return files.keySet().stream()
        .filter(monitor -> monitor.name().equals(name))
        .flatMap(monitor -> monitor.assets().stream())
        .map(Asset::table)
        .toList();
  }

  Monitors monitors() {
    return new Monitors(List.copyOf(files.keySet()));
  }

  /** Starts the schedules, and returns once each monitor has tried a scan, or on a stop. */
  void start(StopSignal stop) {
    files.forEach((monitor, file) -> monitor.start(file.interval()));
    for (Monitor monitor : files.keySet()) {
      if (terminal.withProgress(
          "scanning " + monitor.name(), () -> awaitFirstScan(monitor, stop))) {
        long tables = monitor.summary().totalAssets();
        terminal.say("Watching " + Words.count(tables, "table") + " of " + monitor.name());
        warnOfUnmatchedTables(monitor);
        new Deliveries(terminal, List.of(monitor)).warnOfSetAside();
      }
    }
  }

  /** A mistyped glob would silence its notification. */
  private void warnOfUnmatchedTables(Monitor monitor) {
    for (Notification notification : Objects.requireNonNull(files.get(monitor)).notifications()) {
      for (TablePattern glob : notification.tables().includes()) {
        if (tablesOf(monitor.name()).stream().map(Table::name).noneMatch(glob::matches)) {
          terminal.warn(
              Printable.line(
                  "The notification %s asks for %s, which matches no table that %s watches"
                      .formatted(notification, glob, monitor.name())));
        }
      }
    }
  }

  /** Whether it succeeded. */
  private static boolean awaitFirstScan(Monitor monitor, StopSignal stop) {
    while (monitor.health().isHealthy() && monitor.health().lastSuccess().isEmpty()) {
      if (stop.await(POLL)) {
        break;
      }
    }
    return monitor.health().lastSuccess().isPresent();
  }

  /** Scans each of these, prints the report, and then lets the notifications out. */
  ScanRound scanOnce(
      List<Monitor> chosen,
      Function<Monitor, RefreshResult> scan,
      FormatOption output,
      @Nullable Audience audience,
      Deliveries.Patience patience)
      throws InterruptedException {
    ScanRound round = new ScanRound(terminal, chosen, scan);
    try {
      round.print(output, audience, this::tablesOf);
    } finally {
      deliver(chosen, patience);
    }
    return round;
  }

  /** Gives the notifications time before the process ends. What is left stays in the history. */
  private void deliver(List<Monitor> chosen, Deliveries.Patience patience)
      throws InterruptedException {
    List<Monitor> scanned =
        files.keySet().stream().filter(one -> one.health().lastSuccess().isPresent()).toList();
    scanned.forEach(this::warnOfUnmatchedTables);
    boolean sent = new Deliveries(terminal, chosen).await(patience);
    delivered = !new Deliveries(terminal, scanned).warnOfSetAside() && sent;
  }

  /** Whether {@link #scanOnce} left no alert unsent or set aside. */
  boolean allDelivered() {
    return delivered;
  }

  /** Warns of the alerts that receivers refused. */
  void warnOfSetAside() {
    new Deliveries(terminal, List.copyOf(files.keySet())).warnOfSetAside();
  }

  @Override
  public void close() {
    files.keySet().forEach(Monitor::close);
    histories.close();
  }
}
