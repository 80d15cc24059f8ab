package io.schemadrift.monitor.store;

import io.schemadrift.diff.Impact;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.spi.StoredEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Topic} and time of each entry of one feed, on the heap. A history knows neither
 * impacts nor names, and may be given no new condition, so the feed is read once and after that
 * only its new entries are. An entry costs four bytes here.
 */
public final class FeedIndex {
  /** Few enough that a scan can have the history's connection in between. */
  private static final int READ_AT_ONCE = 5_000;

  private static final int MISSING = -1;

  /**
   * The entries that match.
   *
   * @param page the sequences on the page that was asked for, highest first
   * @param byTime how many of each impact were detected at each time
   */
  public record Matches(
      long total,
      List<Long> page,
      Map<Topic, Long> byTopic,
      NavigableMap<Instant, Map<Impact, Long>> byTime) {
    /** How many were detected at this time or later. */
    public long since(Instant time) {
      return byTime.tailMap(time).values().stream()
          .flatMap(impacts -> impacts.values().stream())
          .mapToLong(Long::longValue)
          .sum();
    }
  }

  /** A run of entries that were detected at one time, by the place of its first. */
  private record Moment(int start, Instant time) {}

  private final EntryStore store;
  private final List<Topic> topics = new ArrayList<>();
  private final Map<Topic, Integer> topicNumbers = new HashMap<>();
  private final List<Moment> moments = new ArrayList<>();

  /** Place 0 holds the topic's number for the sequence after {@link #base}. */
  private int[] topicAt = new int[0];

  private long base;
  private int size;
  private @Nullable StoredEntry newest;

  public FeedIndex(EntryStore store) {
    this.store = store;
  }

  /** The entries that both conditions take, in a feed that ends at {@code last}. */
  public synchronized Matches find(
      long last, EntryFilter filter, Predicate<Topic> wanted, long offset, int limit) {
    long pruned = catchUp(last);
    long from = Math.max(pruned, filter.after()) - base;
    long end = Math.min(size, Math.min(last, filter.through()) - base);
    boolean[] taken = new boolean[topics.size()];
    for (int i = 0; i < taken.length; i++) {
      taken[i] = fits(filter, topics.get(i)) && wanted.test(topics.get(i));
    }
    long total = 0;
    long[] ofTopic = new long[taken.length];
    List<Long> page = new ArrayList<>();
    NavigableMap<Instant, Map<Impact, Long>> byTime = new TreeMap<>();
    for (int m = moments.size() - 1; m >= 0; m--) {
      Moment moment = moments.get(m);
      if (!moment.time().isBefore(filter.since()) && moment.time().isBefore(filter.until())) {
        Map<Impact, Long> impacts = new EnumMap<>(Impact.class);
        for (long place = end - 1; place >= Math.max(from, moment.start()); place--) {
          int topic = topicAt[(int) place];
          if (topic != MISSING && taken[topic]) {
            if (total++ >= offset && page.size() < limit) {
              page.add(base + place + 1);
            }
            ofTopic[topic]++;
            impacts.merge(topics.get(topic).impact(), 1L, Long::sum);
          }
        }
        if (!impacts.isEmpty()) {
          byTime.put(moment.time(), impacts);
        }
      }
      end = Math.min(end, moment.start());
    }
    return new Matches(total, page, byTopic(ofTopic), byTime);
  }

  private static boolean fits(EntryFilter filter, Topic topic) {
    return filter.type().map(topic.type()::equals).orElse(true)
        && filter.asset().map(asset -> asset.equals(topic.asset())).orElse(true);
  }

  private Map<Topic, Long> byTopic(long[] counts) {
    Map<Topic, Long> byTopic = new HashMap<>();
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        byTopic.put(topics.get(i), counts[i]);
      }
    }
    return byTopic;
  }

  /** Reads what is new, and returns the last sequence that has been pruned. */
  private long catchUp(long last) {
    long pruned = last - store.count(EntryFilter.all().withSequences(0, last));
    // A history that was restored or emptied may have other entries under the same sequences.
    boolean same =
        newest != null && read(newest.sequence() - 1, newest.sequence()).contains(newest);
    if (!same || pruned < base || pruned - base > size / 2) {
      startAfter(pruned);
    }
    while (base + size < last) {
      long through = Math.min(last, base + size + READ_AT_ONCE);
      append(read(base + size, through), (int) (through - base));
    }
    return pruned;
  }

  private List<StoredEntry> read(long after, long through) {
    return store
        .history()
        .entries(store.monitor(), EntryFilter.all().withSequences(after, through), 0, READ_AT_ONCE);
  }

  private void startAfter(long sequence) {
    topics.clear();
    topicNumbers.clear();
    moments.clear();
    topicAt = new int[0];
    base = sequence;
    size = 0;
    newest = null;
  }

  private void append(List<StoredEntry> newestFirst, int newSize) {
    // First, so that an entry that cannot be read leaves the index as it was.
    List<Topic> found = newestFirst.stream().map(Topic::of).toList();
    if (topicAt.length < newSize) {
      topicAt = Arrays.copyOf(topicAt, newSize + newSize / 4);
    }
    Arrays.fill(topicAt, size, newSize, MISSING);
    for (int i = found.size() - 1; i >= 0; i--) {
      StoredEntry entry = newestFirst.get(i);
      int place = (int) (entry.sequence() - base - 1);
      topicAt[place] = topicNumbers.computeIfAbsent(found.get(i), this::number);
      if (newest == null || !newest.detectedAt().equals(entry.detectedAt())) {
        moments.add(new Moment(place, entry.detectedAt()));
      }
      newest = entry;
    }
    size = newSize;
  }

  private int number(Topic topic) {
    topics.add(topic);
    return topics.size() - 1;
  }
}
