package io.schemadrift.diff.rename;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Which items hold each key. It is made of a few arrays, since a map's objects for every column of
 * 10,000 tables cost the collector more than the search itself takes.
 */
final class KeyHolders {
  private static final int[] NONE = {};

  private final List<Object> keys = new ArrayList<>();
  private final int[] holders;

  /** Each key's hash and then its place in the other two, in ascending order. */
  private final long[] byHash;

  KeyHolders(int[] items, IntFunction<Collection<Object>> keysOf) {
    IntStream.Builder holding = IntStream.builder();
    for (int item : items) {
      for (Object key : keysOf.apply(item)) {
        keys.add(key);
        holding.add(item);
      }
    }
    holders = holding.build().toArray();
    byHash = new long[keys.size()];
    Arrays.setAll(byHash, place -> (long) keys.get(place).hashCode() << 32 | place);
    Arrays.sort(byHash);
  }

  /** The holders of a key, or none if there are more than {@code most}. */
  int[] ofRare(Object key, int most) {
    int hash = key.hashCode();
    int found = Arrays.binarySearch(byHash, (long) hash << 32);
    int[] rare = new int[most];
    int count = 0;
    for (int i = found < 0 ? -found - 1 : found;
        i < byHash.length && byHash[i] >> 32 == hash;
        i++) {
      int place = (int) byHash[i];
      if (keys.get(place).equals(key)) {
        if (count == most) {
          return NONE;
        }
        rare[count++] = holders[place];
      }
    }
    return Arrays.copyOf(rare, count);
  }
}
