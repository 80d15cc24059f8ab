package io.schemadrift.monitor;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A monitor in figures. Pruned entries are not counted. */
public final class Summary {
  private final long totalAssets;
  private final long assetsWithChanges;
  private final long changesLast24Hours;
  private final long changesLast7Days;
  private final Map<ChangeType, Long> byChangeType;

  Summary(
      long totalAssets,
      long assetsWithChanges,
      long changesLast24Hours,
      long changesLast7Days,
      Map<ChangeType, Long> byChangeType) {
    this.totalAssets = totalAssets;
    this.assetsWithChanges = assetsWithChanges;
    this.changesLast24Hours = changesLast24Hours;
    this.changesLast7Days = changesLast7Days;
    this.byChangeType = Collections.unmodifiableMap(new TreeMap<>(byChangeType));
  }

  /** How many tables and views are watched now. */
  public long totalAssets() {
    return totalAssets;
  }

  /**
   * How many assets have an entry in the feed. {@link Monitor#summary} includes dropped ones, and
   * {@link Monitor#count} does not.
   */
  public long assetsWithChanges() {
    return assetsWithChanges;
  }

  /** How many entries are at most 24 hours old. */
  public long changesLast24Hours() {
    return changesLast24Hours;
  }

  /** How many entries are at most 7 days old. */
  public long changesLast7Days() {
    return changesLast7Days;
  }

  /** How many entries the whole feed has of each type. A type with none is left out. */
  public Map<ChangeType, Long> byChangeType() {
    return byChangeType;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "assets: %d, with changes: %d, changes in 24 hours: %d, in 7 days: %d",
        totalAssets,
        assetsWithChanges,
        changesLast24Hours,
        changesLast7Days);
  }

  /** The figures of the part of a feed that a {@link FeedQuery} selects. */
  public static final class Counts {
    private final Summary summary;
    private final Map<Instant, Map<Impact, Long>> byTime;

    Counts(Summary summary, Map<Instant, Map<Impact, Long>> byTime) {
      this.summary = summary;
      this.byTime = byTime;
    }

    /**
     * The usual figures, of the entries that match and of the watched assets that the query's asset
     * and search find.
     */
    public Summary summary() {
      return summary;
    }

    /**
     * How many entries have each {@linkplain FeedEntry#impact impact}. One with none is left out.
     */
    public Map<Impact, Long> byImpact() {
      Map<Impact, Long> sums = new EnumMap<>(Impact.class);
      byTime.values().forEach(counts -> add(counts, sums));
      return sums;
    }

    /** The same for each day in this zone. A day with no entry is left out. */
    public SortedMap<LocalDate, Map<Impact, Long>> byDay(ZoneId zone) {
      SortedMap<LocalDate, Map<Impact, Long>> days = new TreeMap<>();
      byTime.forEach(
          (time, counts) ->
              add(
                  counts,
                  days.computeIfAbsent(
                      LocalDate.ofInstant(time, zone), day -> new EnumMap<>(Impact.class))));
      return days;
    }

    private static void add(Map<Impact, Long> counts, Map<Impact, Long> sums) {
      counts.forEach((impact, count) -> sums.merge(impact, count, Long::sum));
    }

    @Override
    public String toString() {
      return summary + ", by impact: " + byImpact();
    }
  }
}
