package io.schemadrift.diff.match;

import io.schemadrift.diff.match.Match.Grounds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the items of two lists, one round of matching after another. */
public final class Pairing<T> {
  private static final int AMBIGUOUS = -1;
  private static final int MOST_CANDIDATES = 5;

  private final List<T> before;
  private final List<T> after;
  private final List<@Nullable Match<T>> byBefore;
  private final List<@Nullable Match<T>> byAfter;
  private final Map<Integer, List<T>> candidatesOfBefore = new HashMap<>();
  private final Map<Integer, List<T>> candidatesOfAfter = new HashMap<>();
  private final BiPredicate<T, T> forbidden;
  private int matched;

  public Pairing(List<T> before, List<T> after) {
    this(before, after, (first, second) -> false);
  }

  Pairing(List<T> before, List<T> after, BiPredicate<T, T> forbidden) {
    this.forbidden = forbidden;
    this.before = before;
    this.after = after;
    byBefore = new ArrayList<>(Collections.nCopies(before.size(), null));
    byAfter = new ArrayList<>(Collections.nCopies(after.size(), null));
  }

  public List<T> before() {
    return before;
  }

  public List<T> after() {
    return after;
  }

  /** Whether each side still has an unmatched item. */
  boolean isOpen() {
    return matched < before.size() && matched < after.size();
  }

  public void matchBy(Function<T, @Nullable Object> key, Grounds grounds) {
    matchBy(key, key, grounds);
  }

  /** Pairs unmatched items whose key is equal, and not null, and unique on both sides. */
  public void matchBy(
      Function<T, @Nullable Object> keyBefore,
      Function<T, @Nullable Object> keyAfter,
      Grounds grounds) {
    if (!isOpen()) {
      return;
    }
    Map<Object, Integer> inAfter = unmatchedByKey(after, byAfter, keyAfter);
    unmatchedByKey(before, byBefore, keyBefore)
        .forEach(
            (key, from) -> {
              int to = inAfter.getOrDefault(key, AMBIGUOUS);
              if (from != AMBIGUOUS && to != AMBIGUOUS) {
                match(from, to, grounds);
              }
            });
  }

  private Map<Object, Integer> unmatchedByKey(
      List<T> items, List<@Nullable Match<T>> matches, Function<T, @Nullable Object> keyOf) {
    Map<Object, Integer> indexes = new HashMap<>();
    for (int i = 0; i < items.size(); i++) {
      Object key = matches.get(i) == null ? keyOf.apply(items.get(i)) : null;
      if (key != null) {
        indexes.merge(key, i, (first, second) -> AMBIGUOUS);
      }
    }
    return indexes;
  }

  /**
   * Pairs two items, unless that is forbidden or one is matched already. Returns whether it did.
   */
  public boolean match(int beforeIndex, int afterIndex, Grounds grounds) {
    if (byBefore.get(beforeIndex) != null
        || byAfter.get(afterIndex) != null
        || forbids(beforeIndex, afterIndex)) {
      return false;
    }
    Match<T> match =
        new Match<>(
            before.get(beforeIndex), after.get(afterIndex), beforeIndex, afterIndex, grounds);
    byBefore.set(beforeIndex, match);
    byAfter.set(afterIndex, match);
    matched++;
    return true;
  }

  /** Whether the two are matched with each other. */
  boolean pairs(int beforeIndex, int afterIndex) {
    Match<T> match = byBefore.get(beforeIndex);
    return match != null && match.afterIndex() == afterIndex;
  }

  public boolean forbids(int beforeIndex, int afterIndex) {
    return forbidden.test(before.get(beforeIndex), after.get(afterIndex));
  }

  /** Notes that two unmatched items may be one after all. */
  public void addCandidate(int beforeIndex, int afterIndex) {
    candidatesOfBefore
        .computeIfAbsent(beforeIndex, i -> new ArrayList<>())
        .add(after.get(afterIndex));
    candidatesOfAfter
        .computeIfAbsent(afterIndex, i -> new ArrayList<>())
        .add(before.get(beforeIndex));
  }

  public List<String> candidatesOfBefore(int index, Function<T, String> nameOf) {
    return named(candidatesOfBefore.getOrDefault(index, List.of()), nameOf);
  }

  public List<String> candidatesOfAfter(int index, Function<T, String> nameOf) {
    return named(candidatesOfAfter.getOrDefault(index, List.of()), nameOf);
  }

  private List<String> named(List<T> candidates, Function<T, String> nameOf) {
    return candidates.stream().limit(MOST_CANDIDATES).map(nameOf).toList();
  }

  public @Nullable Match<T> ofBefore(int index) {
    return byBefore.get(index);
  }

  public @Nullable Match<T> ofAfter(int index) {
    return byAfter.get(index);
  }

  /** The matches, in the order of the earlier list. */
  public List<Match<T>> matches() {
    List<Match<T>> matches = new ArrayList<>(matched);
    for (Match<T> match : byBefore) {
      if (match != null) {
        matches.add(match);
      }
    }
    return matches;
  }

  /** The places of the earlier list's unmatched items. */
  public int[] removed() {
    return IntStream.range(0, before.size()).filter(i -> byBefore.get(i) == null).toArray();
  }

  /** The places of the later list's unmatched items. */
  public int[] added() {
    return IntStream.range(0, after.size()).filter(i -> byAfter.get(i) == null).toArray();
  }
}
