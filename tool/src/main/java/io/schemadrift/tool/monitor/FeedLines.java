package io.schemadrift.tool.monitor;

import io.schemadrift.model.Table;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.feed.FoldedEntries;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Entries of the feed as text, each on a line with its consumers below it. */
final class FeedLines {
  /** As wide as a time and a label. */
  private static final String INDENT = " ".repeat(32);

  /** Below a folded line, where each schema may have a view of its own. */
  private static final int MOST_CONSUMERS = 8;

  private FeedLines() {}

  /** A line for every entry, as a page of the feed counts them. */
  static String of(List<FeedEntry> entries) {
    return entries.stream()
        .map(entry -> ofScan(List.of(entry), List.of()))
        .collect(Collectors.joining());
  }

  /** One scan's entries, with the same change in many schemas on one line. */
  static String ofScan(List<FeedEntry> entries, List<Table> tables) {
    return FoldedEntries.of(entries, tables).stream()
        .map(FeedLines::line)
        .collect(Collectors.joining());
  }

  private static String line(FoldedEntries folded) {
    FeedEntry entry = folded.first();
    String label = entry.change().waiver().isPresent() ? "WAIVED" : entry.impact().name();
    return "%s  %-8s  %s\n%s"
        .formatted(
            entry.detectedAt().truncatedTo(ChronoUnit.SECONDS), label, folded, consumers(folded));
  }

  private static String consumers(FoldedEntries folded) {
    List<String> lines = new ArrayList<>();
    folded
        .consumersError()
        .ifPresent(error -> lines.add(Printable.line("may break any consumer: " + error)));
    List<AffectedConsumer> all = folded.consumers();
    if (folded.entries().size() == 1 || all.size() <= MOST_CONSUMERS) {
      all.forEach(consumer -> lines.add(consumer.toString()));
    } else {
      all.stream()
          .sorted(Comparator.comparing(AffectedConsumer::impact).reversed())
          .limit(MOST_CONSUMERS)
          .forEach(consumer -> lines.add(consumer.toString()));
      lines.add("and " + (all.size() - MOST_CONSUMERS) + " more");
    }
    return lines.stream().map(line -> INDENT + line + "\n").collect(Collectors.joining());
  }
}
