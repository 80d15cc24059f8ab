package io.schemadrift.benchmarks.shapes;

import io.schemadrift.model.Snapshot;
import java.util.function.IntUnaryOperator;

/**
 * A change to a schema that can be made in any size.
 *
 * @param changes how many changes the diff of a size must have
 */
record Shape(String title, int size, Sides sides, IntUnaryOperator changes) {
  /** Makes the earlier or the later snapshot. */
  interface Sides {
    Snapshot of(int size, boolean later);
  }
}
