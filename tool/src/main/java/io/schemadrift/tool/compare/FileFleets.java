package io.schemadrift.tool.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.json.FleetJson;
import io.schemadrift.model.TableName;
import io.schemadrift.report.FleetReport;
import io.schemadrift.report.JUnitReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.text.Json;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fleets of files of several tables, as one report in each format. */
record FileFleets(SortedMap<TableName, Fleet> fleets) {
  String text(@Nullable Audience audience) {
    return each("%s: %s", fleet -> FleetReport.text(fleet, audience));
  }

  /** The names stand in code blocks, where nothing is markup. */
  String markdown(@Nullable Audience audience) {
    return each("    %s\n\n%s", fleet -> FleetReport.markdown(fleet, audience));
  }

  private String each(String withName, Function<Fleet, String> report) {
    return fleets.entrySet().stream()
        .map(
            table ->
                withName.formatted(
                    Printable.line(table.getKey().toString()), report.apply(table.getValue())))
        .collect(Collectors.joining("\n"));
  }

  /** A test for each file of one table, or else for each table. */
  void addTests(
      JUnitReport tests, Function<Diff, List<Change>> failing, @Nullable Audience audience) {
    fleets.forEach(
        (table, fleet) -> {
          List<Change> fails = failing.apply(fleet.diff());
          if (fleets.size() == 1) {
            tests.fleet(fleet, fails);
          } else {
            List<String> failures = fails.isEmpty() ? List.of() : List.of(fleet.summary());
            tests.test(table.toString(), failures, FleetReport.text(fleet, audience));
          }
        });
  }

  String json() {
    ObjectNode json = Json.object().put("format_version", 2);
    ArrayNode tables = json.putArray("tables");
    fleets.forEach(
        (name, fleet) ->
            tables
                .addObject()
                .put("schema", name.schema())
                .put("table", name.table())
                .set("fleet", Json.parse(FleetJson.write(fleet))));
    return Json.indented(json);
  }

  Diff diff() {
    return Diff.of(
        fleets.values().stream().flatMap(fleet -> fleet.diff().changes().stream()).toList(),
        fleets.values().stream().flatMap(fleet -> fleet.warnings().stream()).toList());
  }
}
