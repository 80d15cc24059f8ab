package io.schemadrift.jdbc.catalog;

import org.jspecify.annotations.Nullable;

/**
 * Gives equal strings one instance. Every column's name passes through it, so unlike a map it has
 * no object for each entry, and looks at a string only if its hash matches.
 */
final class TextPool {
  /** Text that collides this often is left unshared, which keeps each call short. */
  private static final int MOST_PROBES = 16;

  private int[] hashes = new int[64];
  private @Nullable String[] texts = new String[64];
  private int size;

  String shared(String text) {
    if (size > hashes.length / 2) {
      grow();
    }
    return place(text, text.hashCode());
  }

  private String place(String text, int hash) {
    int mask = hashes.length - 1;
    // Numbered names have neighbouring hashes, which the multiplier scatters.
    int first = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      int slot = (first + probe) & mask;
      String held = texts[slot];
      if (held == null) {
        hashes[slot] = hash;
        texts[slot] = text;
        size++;
        break;
      } else if (hashes[slot] == hash && held.equals(text)) {
        return held;
      }
    }
    return text;
  }

  private void grow() {
    int[] oldHashes = hashes;
    @Nullable String[] oldTexts = texts;
    hashes = new int[2 * oldHashes.length];
    texts = new String[hashes.length];
    size = 0;
    for (int slot = 0; slot < oldHashes.length; slot++) {
      String text = oldTexts[slot];
      if (text != null) {
        place(text, oldHashes[slot]);
      }
    }
  }
}
