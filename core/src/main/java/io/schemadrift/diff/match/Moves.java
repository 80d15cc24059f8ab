package io.schemadrift.diff.match;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** Finds the fewest items whose moving explains a new order. */
public final class Moves {
  private Moves() {}

  /**
   * Those of the places that are not in a longest increasing subsequence.
   *
   * @param newPlaces each item's new place, listed in the old order
   */
  public static BitSet movedAmong(int[] newPlaces) {
    return movedAmong(newPlaces, item -> false);
  }

  /** Of several such answers, the one that moves the fewest of the items that stood still. */
  public static BitSet movedAmong(int[] newPlaces, IntPredicate stoodStill) {
    int count = newPlaces.length;
    // Runs are numbered from 1 by their last item. Run 0 is the empty one.
    long[] worth = new long[count + 1];
    int[] previous = new int[count + 1];
    // A Fenwick tree of the best run that ends below each place.
    int[] bestBelow = new int[Arrays.stream(newPlaces).max().orElse(0) + 2];
    int best = 0;
    BitSet moved = new BitSet();
    for (int run = 1; run <= count; run++) {
      int place = newPlaces[run - 1];
      for (int node = place; node > 0; node -= node & -node) {
        previous[run] = better(previous[run], bestBelow[node], worth);
      }
      worth[run] = worth[previous[run]] + count + (stoodStill.test(run - 1) ? 2 : 1);
      for (int node = place + 1; node < bestBelow.length; node += node & -node) {
        bestBelow[node] = better(bestBelow[node], run, worth);
      }
      best = better(best, run, worth);
      moved.set(place);
    }
    for (int run = best; run > 0; run = previous[run]) {
      moved.clear(newPlaces[run - 1]);
    }
    return moved;
  }

  private static int better(int first, int second, long[] worth) {
    return worth[first] == worth[second]
        ? Math.max(first, second)
        : worth[first] > worth[second] ? first : second;
  }
}
