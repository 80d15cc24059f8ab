package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.text.Printable;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Entries of the feed as text, each on a line with its consumers below it. */
final class FeedLines {
  /** As wide as a time and a label. */
  private static final String INDENT = " ".repeat(32);

  private FeedLines() {}

  static String of(List<FeedEntry> entries) {
    return entries.stream().map(FeedLines::line).collect(Collectors.joining());
  }

  private static String line(FeedEntry entry) {
    String label = entry.change().waiver().isPresent() ? "WAIVED" : entry.impact().name();
    return "%s  %-8s  %s\n%s"
        .formatted(
            entry.detectedAt().truncatedTo(ChronoUnit.SECONDS), label, entry, consumers(entry));
  }

  private static String consumers(FeedEntry entry) {
    return Stream.concat(
            entry
                .consumersError()
                .map(error -> Printable.line("may break any consumer: " + error))
                .stream(),
            entry.consumers().stream().map(AffectedConsumer::toString))
        .map(line -> INDENT + line + "\n")
        .collect(Collectors.joining());
  }
}
