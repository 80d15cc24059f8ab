package io.schemadrift.tool.monitor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.Asset;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.monitor.ScanException;
import io.schemadrift.monitor.TablesVanishedException;
import io.schemadrift.report.DiffReport;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.report.JUnitReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.options.GateOptions;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One scan of each of some monitors, and its report. One that fails does not stop the others. */
final class ScanRound {
  private final Terminal terminal;
  private final List<RefreshResult> results = new ArrayList<>();
  private final Map<String, RefreshResult> compared = new LinkedHashMap<>();
  private final int monitors;

  ScanRound(Terminal terminal, List<Monitor> monitors, Function<Monitor, RefreshResult> scan) {
    this.terminal = terminal;
    this.monitors = monitors.size();
    for (Monitor monitor : monitors) {
      try {
        add(
            monitor,
            terminal.withProgress("scanning " + monitor.name(), () -> scan.apply(monitor)));
      } catch (TablesVanishedException e) {
        terminal.error(new ToolException(e.getMessage() + " with: schemadrift schema accept", e));
      } catch (ScanException e) {
        terminal.error(e);
      }
    }
  }

  private void add(Monitor monitor, RefreshResult result) {
    results.add(result);
    if (!result.isBaseline()) {
      compared.put(monitor.name(), result);
      return;
    }
    long tables = monitor.summary().totalAssets();
    terminal.say(
        "Recorded the baseline of " + monitor.name() + ": " + Words.count(tables, "table"));
    result.warnings().forEach(warning -> terminal.warn(Printable.line(warning.toString())));
  }

  boolean failed() {
    return results.size() < monitors;
  }

  /** The warnings of every scan, a first one included. */
  List<Warning> warnings() {
    return results.stream().flatMap(result -> result.warnings().stream()).toList();
  }

  /** What each scan but a first one found. */
  Collection<Diff> diffs() {
    return compared.values().stream().map(RefreshResult::diff).toList();
  }

  /** A test for each monitor whose scan was not its first. */
  void addTests(JUnitReport tests, GateOptions gate) {
    compared.forEach(
        (monitor, result) ->
            tests.test(
                monitor,
                gate.failing(result.diff()).stream().map(Object::toString).toList(),
                DiffReport.of(result.diff()).audience(gate.audience).text()));
    gate.agreement.addTests(tests, warnings());
  }

  void print(
      FormatOption output, @Nullable Audience audience, Function<String, List<Table>> tablesOf) {
    BiFunction<String, RefreshResult, DiffReport> changes =
        (monitor, result) ->
            DiffReport.of(result.diff())
                .audience(audience)
                .stragglersAmong(tablesOf.apply(monitor));
    if (!results.isEmpty()) {
      output.print(
          terminal,
          () -> reports("%s: %s", changes.andThen(DiffReport::text), ImpactReport::text),
          () ->
              reports(
                  "    %s\n\n%s", changes.andThen(DiffReport::markdown), ImpactReport::markdown),
          this::json);
    }
  }

  private String reports(
      String withName,
      BiFunction<String, RefreshResult, String> changes,
      Function<ImpactReport, String> consumers) {
    List<String> reports = new ArrayList<>();
    compared.forEach(
        (monitor, result) -> {
          String report =
              changes.apply(monitor, result) + ConsumerTrees.of(result.entries(), consumers);
          reports.add(monitors == 1 ? report : withName.formatted(monitor, report));
        });
    return String.join("\n", reports);
  }

  private String json() {
    ObjectNode json =
        Json.object()
            .put("status", failed() ? "failed" : "completed")
            .put("asset_id", results.get(0).asset().map(Asset::qualifiedName).orElse(null));
    return Json.indented(FeedJson.data(json.set("result", FeedJson.result(results))));
  }
}
