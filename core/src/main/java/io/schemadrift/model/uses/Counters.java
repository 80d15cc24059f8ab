package io.schemadrift.model.uses;

import io.schemadrift.model.Column;

/** Tells the columns that take their values from a counter: identities, serials and their kin. */
public final class Counters {
  private Counters() {}

  /** False also where the source did not say. */
  public static boolean isCounter(Column column) {
    return column
        .generation()
        .value()
        .filter(how -> how.suppliesValues() && !how.isComputed())
        .isPresent();
  }
}
