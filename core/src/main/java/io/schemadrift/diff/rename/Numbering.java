package io.schemadrift.diff.rename;

import java.util.ArrayList;
import java.util.List;

/**
 * Numbers keys from 0 as they come, so that what is known of them fits in arrays. A HashMap of so
 * many keys spends its time on cache misses, and its nodes burden the garbage collector.
 */
final class Numbering {
  private final List<Object> keys = new ArrayList<>();

  /** A key's hash in the upper half and its number plus 1 in the lower, or 0. At most half full. */
  private long[] slots = new long[32];

  int of(Object key) {
    int hash = key.hashCode();
    int at = home(hash);
    for (; slots[at] != 0; at = next(at)) {
      int number = (int) slots[at] - 1;
      if (hashIn(slots[at]) == hash && keys.get(number).equals(key)) {
        return number;
      }
    }
    keys.add(key);
    slots[at] = ((long) hash << 32) | keys.size();
    if (2 * keys.size() > slots.length) {
      grow();
    }
    return keys.size() - 1;
  }

  int size() {
    return keys.size();
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long slot : old) {
      if (slot != 0) {
        int at = home(hashIn(slot));
        while (slots[at] != 0) {
          at = next(at);
        }
        slots[at] = slot;
      }
    }
  }

  /** The upper bits of a product, which scatter the close hashes of numbered names. */
  private int home(int hash) {
    return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
  }

  private int next(int at) {
    return (at + 1) & (slots.length - 1);
  }

  private static int hashIn(long slot) {
    return (int) (slot >> 32);
  }
}
