package io.schemadrift.sql.migrate;

/**
 * How badly a replay fits the snapshots.
 *
 * @param names the names that it gets wrong, and the statements that could not have run
 * @param places the columns that it has out of order, which is all that shows of a swap
 */
record Misfit(int names, int places) implements Comparable<Misfit> {
  static final Misfit NONE = new Misfit(0, 0);

  Misfit plus(Misfit other) {
    return new Misfit(names + other.names, places + other.places);
  }

  Misfit plus(int wrongNames) {
    return new Misfit(names + wrongNames, places);
  }

  @Override
  public int compareTo(Misfit other) {
    return names != other.names
        ? Integer.compare(names, other.names)
        : Integer.compare(places, other.places);
  }
}
