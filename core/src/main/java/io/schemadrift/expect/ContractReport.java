package io.schemadrift.expect;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.text.Printable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A check against contracts, or the changes between two versions of them, for people. Lines end in
 * {@code \n}. In Markdown the names stand in a code block, where nothing is markup.
 */
public final class ContractReport {
  private final List<ContractChange> changes;
  private final @Nullable Audience audience;

  ContractReport(ContractDiff diff, @Nullable Audience audience) {
    changes = diff.changes();
    this.audience = audience;
  }

  /** Every violation under its table, as plain text. */
  public static String text(ContractResult result) {
    return result.message() + "\n";
  }

  /** A summary line and then the changes of each table, worst first, as plain text. */
  public static String text(ContractDiff diff) {
    return text(diff, null);
  }

  /** Plain text with the labels and reasons of one audience, or with null of both. */
  public static String text(ContractDiff diff, @Nullable Audience audience) {
    ContractReport report = new ContractReport(diff, audience);
    return report.summary() + "\n" + report.details();
  }

  /** The number of violations and then each of them, as GitHub-flavoured Markdown. */
  public static String markdown(ContractResult result) {
    int violations = result.tables().stream().mapToInt(table -> table.violations().size()).sum();
    String met = result.tables().size() == 1 ? "The contract is met" : "The contracts are met";
    String heading = violations == 0 ? met : count(violations, "violation");
    return "**" + heading + "**\n\n" + text(result).indent(4);
  }

  /** The changes as GitHub-flavoured Markdown, for a pull request. */
  public static String markdown(ContractDiff diff) {
    return markdown(diff, null);
  }

  /** Markdown for one audience, or with null for both. */
  public static String markdown(ContractDiff diff, @Nullable Audience audience) {
    ContractReport report = new ContractReport(diff, audience);
    return "**" + report.summary() + "**\n" + report.details().replaceAll("(?m)^(?=.)", "    ");
  }

  Impact impactOf(ContractChange change) {
    return audience == null ? change.impact() : change.impactOn(audience);
  }

  private String summary() {
    if (changes.isEmpty()) {
      return "No changes";
    }
    StringJoiner counts = new StringJoiner(", ");
    for (Impact impact : List.of(Impact.BREAKING, Impact.RISKY, Impact.SAFE)) {
      long count = changes.stream().filter(change -> impactOf(change) == impact).count();
      if (count > 0) {
        counts.add(count + " " + word(impact));
      }
    }
    return "%s in %s: %s"
        .formatted(count(changes.size(), "change"), count(byTable().size(), "contract"), counts);
  }

  private Map<String, List<ContractChange>> byTable() {
    return changes.stream()
        .sorted(Comparator.comparing(this::impactOf).reversed())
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
              ofTable.forEach(change -> text.append(describe(change)));
            });
    return text.toString();
  }

  String describe(ContractChange change) {
    StringBuilder text = new StringBuilder(line(impactOf(change).name(), change.description()));
    for (Audience who : audience == null ? List.of(Audience.values()) : List.of(audience)) {
      String verb = change.impactOn(who) == Impact.BREAKING ? "breaks " : "may break ";
      change.reasonFor(who).ifPresent(why -> text.append(line("", verb + word(who) + ": " + why)));
    }
    return text.toString();
  }

  private static String line(String label, String text) {
    return String.format(Locale.ROOT, "  %-10s%s", label, text) + "\n";
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
