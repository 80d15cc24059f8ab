package io.schemadrift.diff.match;

import java.util.BitSet;

/** Finds the fewest items whose moving explains a new order. */
public final class Moves {
  private Moves() {}

  /**
   * Those of the places that are not in a longest increasing subsequence.
   *
   * @param newPlaces each item's new place, listed in the old order
   */
  public static BitSet movedAmong(int[] newPlaces) {
    int[] lastOfLength = new int[newPlaces.length];
    int[] previous = new int[newPlaces.length];
    int longest = 0;
    BitSet moved = new BitSet();
    for (int i = 0; i < newPlaces.length; i++) {
      int low = 0;
      int high = longest;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (newPlaces[lastOfLength[middle]] < newPlaces[i]) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      previous[i] = low == 0 ? -1 : lastOfLength[low - 1];
      lastOfLength[low] = i;
      longest = Math.max(longest, low + 1);
      moved.set(newPlaces[i]);
    }
    for (int i = longest == 0 ? -1 : lastOfLength[longest - 1]; i >= 0; i = previous[i]) {
      moved.clear(newPlaces[i]);
    }
    return moved;
  }
}
