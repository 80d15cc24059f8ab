package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.Summary;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.feed.Totals;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Prints the monitors' figures. */
@Command(name = "summary", description = "Count the tracked tables and the recorded changes.")
public final class SummaryCommand extends MonitorCommand {

  @Mixin FormatOption output = new FormatOption();

  /** The command, for one run of the tool. */
  public SummaryCommand(Invocation invocation) {
    super(invocation);
  }

  @Override
  public Integer call() {
    try (OpenMonitors open = OpenMonitors.toRead(invocation, files())) {
      Totals totals = open.monitors().totals();
      output.print(
          terminal,
          () -> rows(totals, "%-28s %s\n"),
          () -> "| Figure | Count |\n|---|--:|\n" + rows(totals, "| %s | %s |\n"),
          () -> Json.indented(FeedJson.summary(totals)));
      open.warnOfSetAside();
    }
    return ExitCode.NO_DRIFT;
  }

  private static String rows(Totals totals, String layout) {
    Map<String, Long> figures = new LinkedHashMap<>();
    figures.put("Assets", totals.of(Summary::totalAssets));
    figures.put("Assets with changes", totals.of(Summary::assetsWithChanges));
    figures.put("Changes in 24 hours", totals.of(Summary::changesLast24Hours));
    figures.put("Changes in 7 days", totals.of(Summary::changesLast7Days));
    totals.byChangeType().forEach((type, count) -> figures.put("  " + type.id(), count));
    return figures.entrySet().stream()
        .map(row -> layout.formatted(row.getKey(), row.getValue()))
        .collect(Collectors.joining());
  }
}
