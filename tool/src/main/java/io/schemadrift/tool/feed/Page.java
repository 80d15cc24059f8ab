package io.schemadrift.tool.feed;

import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.FeedPage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A page of the merged feed.
 *
 * @param next where the page after it starts
 * @param unavailable the monitors whose entries it lacks, as their history could not be read
 */
public record Page(
    List<FeedEntry> entries,
    long total,
    int limit,
    int offset,
    Cursor next,
    Set<String> unavailable) {
  private static final Comparator<FeedEntry> NEWEST_FIRST =
      Comparator.comparing(FeedEntry::detectedAt)
          .thenComparing(FeedEntry::monitor)
          .thenComparingLong(FeedEntry::sequence)
          .reversed();

  /** Merges each monitor's newest entries below the cursor, and drops the first {@code skip}. */
  static Page merge(Answers<FeedPage> parts, Cursor from, int skip, int limit) {
    List<FeedEntry> merged =
        parts.values().values().stream()
            .flatMap(part -> part.entries().stream())
            .sorted(NEWEST_FIRST)
            .toList();
    int end = (int) Math.min(merged.size(), (long) skip + limit);
    // A monitor that failed keeps its place. One that has nothing on this page keeps its newest
    // entry as its place, so that nothing recorded later slips into the older pages.
    Map<String, Long> before = new HashMap<>(from.before());
    before.keySet().retainAll(parts.failures().keySet());
    for (int i = 0; i < merged.size(); i++) {
      FeedEntry entry = merged.get(i);
      if (i < end) {
        before.put(entry.monitor(), entry.sequence());
      } else {
        before.putIfAbsent(entry.monitor(), entry.sequence() + 1);
      }
    }
    long left =
        parts.values().values().stream().mapToLong(part -> part.total() - part.offset()).sum();
    return new Page(
        merged.subList(Math.min(skip, end), end),
        from.offset() + left,
        limit,
        from.offset() + skip,
        new Cursor(from.offset() + end, before),
        parts.failures().keySet());
  }

  /** Whether older entries match too. */
  public boolean hasMore() {
    return total - offset > limit;
  }
}
