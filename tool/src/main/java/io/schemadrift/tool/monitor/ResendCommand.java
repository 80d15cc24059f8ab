package io.schemadrift.tool.monitor;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sends, lists or gives up the alerts that receivers refused. It reads no source. */
@Command(name = "resend", description = "Send the alerts again that were refused and set aside.")
public final class ResendCommand extends MonitorCommand {
  @Parameters(paramLabel = "ID", description = "The alerts to take. Default: all.")
  List<String> ids = new ArrayList<>();

  @Option(
      names = "--notification",
      paramLabel = "NAME",
      description = "Take only this notification's.")
  @Nullable String notification;

  @Option(names = "--list", description = "Only list them.")
  boolean list;

  @Option(names = "--discard", description = "Give them up. Their changes stay in the feed.")
  boolean discard;

  @Mixin FormatOption output = new FormatOption();

  private record Alert(Monitor monitor, ChangeBatch.Refusal batch) {}

  /** The command, for one run of the tool. */
  public ResendCommand(Invocation invocation) {
    super(invocation);
  }

  @Override
  public Integer call() throws InterruptedException {
    if (list && discard) {
      throw new ToolException("Give either --list or --discard");
    }
    try (OpenMonitors open =
        list || discard
            ? OpenMonitors.toRead(invocation, files())
            : OpenMonitors.toNotify(invocation, files())) {
      List<Alert> alerts = chosen(open.monitors().all());
      print(alerts);
      if (alerts.isEmpty()) {
        terminal.say(
            "No alert is set aside" + (notification == null ? "" : " for " + notification));
      } else if (discard) {
        alerts.forEach(alert -> alert.monitor().discard(alert.batch()));
        terminal.say("Discarded " + Words.count(alerts.size(), "alert"));
      } else if (!list) {
        return resend(alerts);
      }
    }
    return ExitCode.NO_DRIFT;
  }

  private List<Alert> chosen(List<Monitor> monitors) {
    List<Alert> alerts =
        monitors.stream()
            .flatMap(monitor -> monitor.setAside().stream().map(batch -> new Alert(monitor, batch)))
            .filter(alert -> notification == null || notification.equals(alert.batch().listener()))
            .filter(alert -> ids.isEmpty() || ids.contains(alert.batch().id()))
            .toList();
    for (String id : ids) {
      if (alerts.stream().noneMatch(alert -> alert.batch().id().equals(id))) {
        throw new ToolException(
            "No alert that is set aside has the id %s. To see them: schemadrift schema resend --list"
                .formatted(Printable.line(id)));
      }
    }
    return alerts;
  }

  private int resend(List<Alert> alerts) throws InterruptedException {
    for (Alert alert : alerts) {
      if (!alert.monitor().listenerHealth().containsKey(alert.batch().listener())) {
        throw new ToolException(
            "%s no longer has the notification %s. Put it back, or give its alerts up with --discard --notification %2$s"
                .formatted(alert.monitor().name(), alert.batch().listener()));
      }
    }
    List<Monitor> monitors = alerts.stream().map(Alert::monitor).distinct().toList();
    long others = countSetAside(monitors) - alerts.size();
    alerts.forEach(alert -> alert.monitor().resend(alert.batch()));
    Deliveries deliveries = new Deliveries(terminal, monitors);
    deliveries.await(Deliveries.Patience.WHILE_IT_MOVES);
    deliveries.warnOfSetAside();
    if (countSetAside(monitors) > others) {
      return ExitCode.ERROR;
    }
    terminal.say("Sent " + Words.count(alerts.size(), "alert"));
    return ExitCode.NO_DRIFT;
  }

  private static long countSetAside(List<Monitor> monitors) {
    return monitors.stream().mapToLong(monitor -> monitor.setAside().size()).sum();
  }

  private void print(List<Alert> alerts) {
    output.print(
        terminal,
        () -> lines(alerts, ""),
        // An indented block, in which a receiver's words stay text.
        () -> lines(alerts, "    "),
        () -> json(alerts));
  }

  private static String lines(List<Alert> alerts, String indent) {
    return alerts.stream()
        .map(
            alert ->
                "%s%s  %s: %s\n"
                    .formatted(
                        indent,
                        alert.batch().refusedAt().truncatedTo(ChronoUnit.SECONDS),
                        alert.monitor().name(),
                        alert.batch()))
        .collect(Collectors.joining());
  }

  private static String json(List<Alert> alerts) {
    ArrayNode all = Json.object().arrayNode();
    for (Alert alert : alerts) {
      all.addObject()
          .put("id", alert.batch().id())
          .put("monitor", alert.monitor().name())
          .put("notification", alert.batch().listener())
          .put("refused_at", alert.batch().refusedAt().toString())
          .put("reason", alert.batch().reason());
    }
    return Json.indented(FeedJson.data(all));
  }
}
