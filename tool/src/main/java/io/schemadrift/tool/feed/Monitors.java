package io.schemadrift.tool.feed;

import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.FeedPage;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.Monitor;
import java.util.Comparator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Several monitors as one: one feed, one summary and one space of asset names.
 *
 * @param all at least one monitor, with distinct names
 */
public record Monitors(List<Monitor> all) {
  /** The largest page. */
  public static final int MOST_ENTRIES = 1_000;

  private static final Comparator<FeedEntry> NEWEST_FIRST =
      Comparator.comparing(FeedEntry::detectedAt)
          .thenComparing(FeedEntry::monitor)
          .thenComparingLong(FeedEntry::sequence)
          .reversed();

  /** A page of the merged feed. */
  public record Page(List<FeedEntry> entries, long total, int limit, int offset) {
    /** Whether older entries match too. */
    public boolean hasMore() {
      return total - offset > limit;
    }
  }

  /** A page of the entries that {@code filter} selects, of one asset or of all. */
  public Page page(@Nullable String asset, FeedQuery filter, int limit, int offset) {
    if (limit < 1 || limit > MOST_ENTRIES) {
      throw new IllegalArgumentException(
          "limit must lie from 1 to " + MOST_ENTRIES + ", not " + limit);
    }
    FeedQuery query = filter.limit(limit).offset(offset);
    if (asset != null || all.size() == 1) {
      FeedPage page =
          asset == null ? all.get(0).feed(query) : owner(asset).feed(query.asset(asset));
      return new Page(page.entries(), page.total(), limit, offset);
    }
    // Any one monitor could hold every entry up to the page's end.
    FeedQuery top = filter.limit((int) Math.min(Integer.MAX_VALUE, (long) offset + limit));
    List<FeedPage> pages = all.stream().map(monitor -> monitor.feed(top)).toList();
    return new Page(
        pages.stream()
            .flatMap(page -> page.entries().stream())
            .sorted(NEWEST_FIRST)
            .skip(offset)
            .limit(limit)
            .toList(),
        pages.stream().mapToLong(FeedPage::total).sum(),
        limit,
        offset);
  }

  /**
   * The monitor to ask about an asset, which need not have seen it yet.
   *
   * @throws NoSuchElementException if the name fits none
   * @throws IllegalArgumentException if it fits several
   */
  public Monitor owner(String asset) {
    if (all.size() == 1) {
      return all.get(0);
    }
    List<Monitor> owners =
        all.stream().filter(monitor -> monitor.findAsset(asset).isPresent()).toList();
    if (owners.size() > 1) {
      throw new IllegalArgumentException(
          "Several monitors have "
              + asset
              + ". Use one of: "
              + owners.stream()
                  .map(monitor -> monitor.asset(asset).qualifiedName())
                  .collect(Collectors.joining(", ")));
    }
    return Stream.concat(owners.stream(), all.stream().filter(monitor -> qualifies(monitor, asset)))
        .findFirst()
        .orElseThrow(
            () ->
                new NoSuchElementException(
                    "No monitor has an asset "
                        + asset
                        + ". For a new one, give <monitor>.<database>.<schema>.<table>"));
  }

  private static boolean qualifies(Monitor monitor, String asset) {
    return asset.startsWith(monitor.name() + ".") || asset.startsWith('"' + monitor.name() + "\".");
  }

  /** The first answer that any monitor has. */
  public <T> Optional<T> find(Function<Monitor, Optional<T>> lookup) {
    return all.stream().map(lookup).flatMap(Optional::stream).findFirst();
  }

  /** The sums of the monitors' figures. */
  public Totals totals() {
    return new Totals(all.stream().map(Monitor::summary).toList());
  }
}
