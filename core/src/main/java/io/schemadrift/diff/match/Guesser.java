package io.schemadrift.diff.match;

import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Table;
import java.util.List;

/** The last round of matching: pairs what is left, on a guess. */
public interface Guesser {
  /** Leaves everything unmatched. */
  Guesser NONE = new Guesser() {};

  /** Whether a guess that is this sure may stand. */
  default boolean accepts(double confidence) {
    return false;
  }

  /** Pairs tables that are still open. */
  default void guessTables(SharedScope scope, Pairing<Table> tables, DiffRun run) {}

  /** Pairs columns that are still open, or the fields nested in the column at {@code path}. */
  default void guessColumns(
      TablePair tables, ColumnTree columns, ColumnOrder order, List<String> path) {}
}
