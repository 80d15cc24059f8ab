package io.schemadrift.diff.rename;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Finds the pairs worth scoring without trying them all: those that share a rare key. */
final class Shortlist {
  private static final int ALL_PAIRS_UP_TO = 2500;
  private static final int MOST_HOLDERS_OF_A_RARE_KEY = 12;
  private static final int MOST_PER_ITEM = 12;

  /** The holders of a key that is not rare, which are not kept. */
  private static final int[] TOO_MANY = {};

  record Pick(int from, int to) {}

  private Shortlist() {}

  /** An item has each of its keys once. */
  static List<Pick> of(
      int[] removed,
      int[] added,
      IntFunction<Collection<Object>> keysBefore,
      IntFunction<Collection<Object>> keysAfter) {
    List<Pick> picks = new ArrayList<>();
    if ((long) removed.length * added.length <= ALL_PAIRS_UP_TO) {
      Arrays.stream(removed)
          .forEach(from -> Arrays.stream(added).forEach(to -> picks.add(new Pick(from, to))));
      return picks;
    }
    Map<Object, int[]> holders = new HashMap<>();
    for (int to : added) {
      int[] alone = {to};
      keysAfter.apply(to).forEach(key -> holders.merge(key, alone, Shortlist::joined));
    }
    for (int from : removed) {
      Map<Integer, Integer> shared = new HashMap<>();
      for (Object key : keysBefore.apply(from)) {
        int[] others = holders.getOrDefault(key, TOO_MANY);
        for (int to : others) {
          shared.merge(to, MOST_HOLDERS_OF_A_RARE_KEY / others.length, Integer::sum);
        }
      }
      shared.entrySet().stream()
          .sorted(
              Map.Entry.<Integer, Integer>comparingByValue()
                  .reversed()
                  .thenComparing(Map.Entry::getKey))
          .limit(MOST_PER_ITEM)
          .forEach(best -> picks.add(new Pick(from, best.getKey())));
    }
    return picks;
  }

  private static int[] joined(int[] holders, int[] next) {
    if (holders.length == 0 || holders.length == MOST_HOLDERS_OF_A_RARE_KEY) {
      return TOO_MANY;
    }
    int[] all = Arrays.copyOf(holders, holders.length + 1);
    all[holders.length] = next[0];
    return all;
  }
}
