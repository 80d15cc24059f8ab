package io.schemadrift.tool.contract;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.ContractChange;
import io.schemadrift.expect.Contracts;
import io.schemadrift.report.JUnitReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a new version of contracts changes, in each format. JSON always has both audiences. */
record VersionReport(List<ContractChange> changes, @Nullable Audience audience) {
  Impact impact(ContractChange change) {
    return audience == null ? change.impact() : change.impactOn(audience);
  }

  String text() {
    return summary() + "\n" + details();
  }

  /** The names stand in a code block, where nothing is markup. */
  String markdown() {
    return "**" + summary() + "**\n" + details().replaceAll("(?m)^(?=.)", "    ");
  }

  /** A test for each table, which fails at a change of at least this impact. */
  void addTests(JUnitReport tests, Contracts newer, Impact least) {
    newer.list().forEach(one -> one.table().ifPresent(table -> tests.test(table, List.of(), "")));
    for (ContractChange change : changes) {
      StringBuilder text = new StringBuilder();
      describe(change, text);
      tests.test(
          change.table().orElse("contract"),
          impact(change).isAtLeast(least) ? List.of(change.message()) : List.of(),
          text.toString());
    }
  }

  private String summary() {
    if (changes.isEmpty()) {
      return "No changes";
    }
    StringJoiner counts = new StringJoiner(", ");
    for (Impact impact : List.of(Impact.BREAKING, Impact.RISKY, Impact.SAFE)) {
      long count = changes.stream().filter(change -> impact(change) == impact).count();
      if (count > 0) {
        counts.add(count + " " + Words.of(impact));
      }
    }
    return Words.count(changes.size(), "change")
        + " in "
        + Words.count(byTable().size(), "contract")
        + ": "
        + counts;
  }

  private Map<String, List<ContractChange>> byTable() {
    return changes.stream()
        .sorted(Comparator.comparing(this::impact).reversed())
        .collect(
            Collectors.groupingBy(
                change -> change.table().orElse(""), LinkedHashMap::new, Collectors.toList()));
  }

  private String details() {
    StringBuilder text = new StringBuilder();
    byTable()
        .forEach(
            (table, ofTable) -> {
              text.append(table.isEmpty() ? "\n" : "\n" + Printable.line(table) + "\n");
              ofTable.forEach(change -> describe(change, text));
            });
    return text.toString();
  }

  private void describe(ContractChange change, StringBuilder text) {
    text.append(line(impact(change).name(), change.message()));
    for (Audience who : audience == null ? List.of(Audience.values()) : List.of(audience)) {
      String verb = change.impactOn(who) == Impact.BREAKING ? "breaks " : "may break ";
      change
          .reasonFor(who)
          .ifPresent(why -> text.append(line("", verb + Words.of(who) + ": " + why)));
    }
  }

  private static String line(String label, String text) {
    return String.format(Locale.ROOT, "  %-10s%s", label, text) + "\n";
  }

  String json() {
    ObjectNode json = Json.object().put("format_version", 1);
    ArrayNode list = json.putArray("changes");
    for (ContractChange change : changes) {
      ObjectNode item =
          list.addObject()
              .put("table", change.table().orElse(null))
              .put("field", change.field().orElse(null))
              .put("message", change.message());
      ObjectNode impacts = item.putObject("impact");
      ObjectNode reasons = item.putObject("reasons");
      for (Audience who : Audience.values()) {
        impacts.put(Words.of(who), Words.of(change.impactOn(who)));
        reasons.put(Words.of(who), change.reasonFor(who).orElse(null));
      }
    }
    return Json.indented(json);
  }
}
