package io.schemadrift.diff;

import io.schemadrift.diff.match.ColumnTree;
import io.schemadrift.diff.match.DiffRun;
import io.schemadrift.diff.match.Guesser;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.SharedScope;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rename.ColumnGuesses;
import io.schemadrift.diff.rename.RenameSelection;
import io.schemadrift.diff.rename.TableGuesses;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Table;
import java.util.List;

/**
 * Offers a {@link RenameDetector} the library's own guesses, and keeps those that it is sure of.
 */
record DetectorGuesser(RenameDetector detector, double threshold) implements Guesser {
  @Override
  public boolean accepts(double confidence) {
    return confidence >= threshold;
  }

  @Override
  public void guessTables(SharedScope scope, Pairing<Table> tables, DiffRun run) {
    TableGuesses standard = new TableGuesses(scope, tables, run);
    Unmatched<Table> unmatched = new Unmatched<>(tables, null, List.of(), standard::guesses);
    RenameSelection.apply(
        tables, detector.guessTables(unmatched), standard::mayBeRename, threshold);
  }

  @Override
  public void guessColumns(
      TablePair tables, ColumnTree columns, ColumnOrder order, List<String> path) {
    ColumnGuesses standard = new ColumnGuesses(tables, columns, order, path.isEmpty());
    Unmatched<Column> unmatched =
        new Unmatched<>(columns.pairing(), tables, path, standard::guesses);
    RenameSelection.apply(
        columns.pairing(),
        detector.guessColumns(unmatched),
        (before, after) -> !columns.provesDistinct(before, after),
        threshold);
  }
}
