package io.schemadrift.diff.rules;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a long list to the items that may be related to a query, so that not every pair is tried.
 * Each part of an item has some marks, and the item can be related only if the query has a mark of
 * every part. So it is enough to file an item under the marks of its rarest part.
 *
 * @param <Q> what is asked about
 * @param <T> what is found
 */
public final class Lookup<Q, T> {
  /** So few are tried faster than their marks are made. */
  static final int FEW = 8;

  private static final Object UNMARKED = new Object();

  private final List<T> items;
  private final Function<T, List<Set<?>>> marksOfItem;
  private final Function<Q, List<Set<?>>> marksOfQuery;
  private @Nullable Map<Object, List<Integer>> filed;

  public Lookup(
      List<T> items,
      Function<T, List<Set<?>>> marksOfItem,
      Function<Q, List<Set<?>>> marksOfQuery) {
    this.items = items;
    this.marksOfItem = marksOfItem;
    this.marksOfQuery = marksOfQuery;
  }

  /** Takes each item of the first list out, with the first of the second that is related to it. */
  public static <A, B> void cancel(
      List<A> first,
      Function<A, List<Set<?>>> marksOfFirst,
      List<B> second,
      Function<B, List<Set<?>>> marksOfSecond,
      BiPredicate<A, B> related) {
    if (first.isEmpty() || second.isEmpty()) {
      return;
    }
    List<A> earlier = List.copyOf(first);
    List<B> later = List.copyOf(second);
    Lookup<A, B> lookup = new Lookup<>(later, marksOfSecond, marksOfFirst);
    BitSet taken = new BitSet();
    first.clear();
    for (A item : earlier) {
      // Most lists are in one order, and need no marks.
      int next = taken.nextClearBit(0);
      if (next < later.size() && related.test(item, later.get(next))) {
        taken.set(next);
        continue;
      }
      lookup
          .places(item)
          .filter(i -> i > next && !taken.get(i) && related.test(item, later.get(i)))
          .findFirst()
          .ifPresentOrElse(taken::set, () -> first.add(item));
    }
    second.clear();
    for (int i = taken.nextClearBit(0); i < later.size(); i = taken.nextClearBit(i + 1)) {
      second.add(later.get(i));
    }
  }

  /** Every item that is related to the query, and perhaps others, in the list's order. */
  public Stream<T> candidates(Q query) {
    return items.size() <= FEW ? items.stream() : places(query).mapToObj(items::get);
  }

  private IntStream places(Q query) {
    if (items.size() <= FEW) {
      return IntStream.range(0, items.size());
    }
    if (filed == null) {
      filed = file();
    }
    List<List<Integer>> found =
        Stream.concat(Stream.of(UNMARKED), marksOfQuery.apply(query).stream().flatMap(Set::stream))
            .distinct()
            .map(filed::get)
            .filter(Objects::nonNull)
            .toList();
    Stream<Integer> places =
        found.size() == 1
            ? found.get(0).stream()
            : found.stream().flatMap(List::stream).distinct().sorted();
    return places.mapToInt(Integer::intValue);
  }

  private Map<Object, List<Integer>> file() {
    List<List<Set<?>>> marks = items.stream().map(marksOfItem).toList();
    Map<Object, Integer> counts = new HashMap<>();
    for (List<Set<?>> parts : marks) {
      parts.forEach(part -> part.forEach(mark -> counts.merge(mark, 1, Integer::sum)));
    }
    Comparator<Set<?>> rarity =
        Comparator.comparingLong(
            part -> part.stream().mapToLong(mark -> counts.getOrDefault(mark, 0)).sum());
    Map<Object, List<Integer>> places = new HashMap<>();
    for (int i = 0; i < marks.size(); i++) {
      for (Object mark : marks.get(i).stream().min(rarity).orElse(Set.of(UNMARKED))) {
        places.computeIfAbsent(mark, unseen -> new ArrayList<>(1)).add(i);
      }
    }
    return places;
  }
}
