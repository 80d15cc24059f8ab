package io.schemadrift.contracts.tree;

/** Bounds the memory that a tree takes, and the time and the stack that a walk of it takes. */
final class Budget {
  private static final int DEEPEST = 100;
  private static final int MOST_VALUES = 2_000_000;

  private long values;

  long spent() {
    return values;
  }

  /** Counts values that reach down to a depth, where the document itself has depth 1. */
  void spend(long count, int depth, Place place) {
    values += count;
    if (depth > DEEPEST) {
      throw place.error("it nests deeper than the limit of " + DEEPEST + " levels");
    }
    if (values > MOST_VALUES) {
      throw place.error("it has more than the limit of 2,000,000 values, with aliases written out");
    }
  }
}
