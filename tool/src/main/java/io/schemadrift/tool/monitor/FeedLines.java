package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.FeedEntry;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;

/** Entries of the feed as text, one a line. */
final class FeedLines {
  private FeedLines() {}

  static String of(List<FeedEntry> entries) {
    return entries.stream().map(FeedLines::line).collect(Collectors.joining());
  }

  private static String line(FeedEntry entry) {
    String label = entry.change().waiver().isPresent() ? "WAIVED" : entry.impact().name();
    return "%s  %-8s  %s\n"
        .formatted(entry.detectedAt().truncatedTo(ChronoUnit.SECONDS), label, entry);
  }
}
