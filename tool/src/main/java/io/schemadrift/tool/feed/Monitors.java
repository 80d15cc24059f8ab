package io.schemadrift.tool.feed;

import io.schemadrift.monitor.Asset;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.FeedPage;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshJob;
import io.schemadrift.monitor.Summary;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Several monitors as one: one feed, one summary and one space of asset names.
 *
 * @param all at least one monitor, with distinct names
 */
public record Monitors(List<Monitor> all, Answers.Asking asking) {
  /** The largest page. */
  public static final int MOST_ENTRIES = 1_000;

  /** Monitors that fail together if the history of any does. */
  public Monitors(List<Monitor> all) {
    this(all, Answers::ofAll);
  }

  /**
   * Only the monitor of this name.
   *
   * @throws IllegalArgumentException with the names that there are, if it is none of them
   */
  public Monitors named(String name) {
    List<String> names = all.stream().map(Monitor::name).toList();
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "'" + name + "' is not one of " + String.join(", ", names));
    }
    return new Monitors(List.of(all.get(names.indexOf(name))), asking);
  }

  /** A page of the entries that {@code filter} selects, of one asset or of all. */
  public Page page(@Nullable String asset, FeedQuery filter, int limit, int offset) {
    FeedQuery query = filter.limit(checked(limit)).offset(offset);
    if (asset != null || all.size() == 1) {
      return Page.merge(ask(asset, query, Monitor::feed), new Cursor(offset, Map.of()), 0, limit);
    }
    // Any one monitor could hold every entry up to the page's end.
    FeedQuery top = filter.limit((int) Math.min(Integer.MAX_VALUE, (long) offset + limit));
    return Page.merge(ask(null, top, Monitor::feed), new Cursor(0, Map.of()), offset, limit);
  }

  /** The page that follows the one which gave this cursor. */
  public Page page(@Nullable String asset, FeedQuery filter, int limit, Cursor cursor) {
    Answers<FeedPage> parts =
        ask(
            asset,
            filter.limit(checked(limit)),
            (monitor, query) ->
                monitor.feed(query.before(cursor.before().getOrDefault(monitor.name(), 0L))));
    return Page.merge(parts, cursor, 0, limit);
  }

  private static int checked(int limit) {
    if (limit < 1 || limit > MOST_ENTRIES) {
      throw new IllegalArgumentException(
          "limit must lie from 1 to " + MOST_ENTRIES + ", not " + limit);
    }
    return limit;
  }

  /** Each monitor's figures of the entries that {@code filter} selects, of one asset or of all. */
  public Answers<Summary.Counts> count(@Nullable String asset, FeedQuery filter) {
    return ask(asset, filter, Monitor::count);
  }

  private <T> Answers<T> ask(
      @Nullable String asset, FeedQuery filter, BiFunction<Monitor, FeedQuery, T> question) {
    FeedQuery query = asset == null ? filter : filter.asset(asset);
    return asking.ask(
        asset == null ? all : List.of(owner(asset)), monitor -> question.apply(monitor, query));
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
    Answers<Optional<Asset>> found = asking.ask(all, monitor -> monitor.findAsset(asset));
    List<Monitor> owners =
        all.stream()
            .filter(monitor -> found.values().getOrDefault(monitor, Optional.empty()).isPresent())
            .toList();
    if (owners.size() > 1) {
      throw new IllegalArgumentException(
          "Several monitors have "
              + asset
              + ". Use one of: "
              + owners.stream()
                  .map(monitor -> monitor.asset(asset).qualifiedName())
                  .collect(Collectors.joining(", ")));
    }
    Optional<Monitor> owner =
        Stream.concat(owners.stream(), all.stream().filter(monitor -> qualifies(monitor, asset)))
            .findFirst();
    if (owner.isEmpty()) {
      found.requireAll();
    }
    return owner.orElseThrow(
        () ->
            new NoSuchElementException(
                "No monitor has an asset "
                    + asset
                    + ". For a new one, give <monitor>.<database>.<schema>.<table>"));
  }

  private static boolean qualifies(Monitor monitor, String asset) {
    return asset.startsWith(monitor.name() + ".") || asset.startsWith('"' + monitor.name() + "\".");
  }

  /** The entry of this id. It is empty only if every history could say that it has none. */
  public Optional<FeedEntry> entry(String id) {
    Answers<Optional<FeedEntry>> found = asking.ask(all, monitor -> monitor.entry(id));
    Optional<FeedEntry> entry =
        found.values().values().stream().flatMap(Optional::stream).findFirst();
    if (entry.isEmpty()) {
      found.requireAll();
    }
    return entry;
  }

  /** The job of this id. */
  public Optional<RefreshJob> job(String id) {
    return all.stream().flatMap(monitor -> monitor.job(id).stream()).findFirst();
  }

  /** The sums of the monitors' figures. */
  public Totals totals() {
    Answers<Summary> summaries = asking.ask(all, Monitor::summary);
    return new Totals(List.copyOf(summaries.values().values()), summaries.failures().keySet());
  }
}
