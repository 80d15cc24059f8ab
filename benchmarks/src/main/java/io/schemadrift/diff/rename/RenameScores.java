package io.schemadrift.diff.rename;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.rename.RenameCorpus.Case;
import io.schemadrift.diff.rename.RenameCorpus.Rename;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Scores the differ's column renames on a corpus, beside two baselines. Arguments: the corpus file,
 * then {@code --mistakes} to list them or {@code --fit} to fit the weights anew. Nothing is fitted
 * without that flag, so a held-out corpus stays held out.
 *
 * <p>It lives in the guesser's package because the fitting needs the clues, which are not API.
 */
public final class RenameScores {
  private RenameScores() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length == 0) {
      throw new IllegalArgumentException("Usage: CORPUS.jsonl [--mistakes] [--fit]");
    }
    List<Case> cases = RenameCorpus.read(Path.of(arguments[0]));
    List<String> flags = List.of(arguments);
    score("Columns as listed", cases, ColumnOrder.APPENDED, flags);
    score(
        "Columns sorted by name, order free",
        cases.stream().map(Case::sorted).toList(),
        ColumnOrder.FREE,
        flags);
  }

  private static void score(String title, List<Case> cases, ColumnOrder order, List<String> flags) {
    System.out.println(title + ": " + cases.size() + " cases");
    tally(cases, RenameScores::byEqualDefinition).printRow("only one of equal definition");
    tally(cases, RenameScores::byPositionAndType).printRow("equal position and type");
    RenameTally standard = tally(cases, step -> guesses(Differ.standard(), step));
    standard.printRow("Differ.standard()");
    standard.printBands();
    if (flags.contains("--mistakes")) {
      standard.printMistakes();
    }
    if (flags.contains("--fit")) {
      RenameFitting fitting = new RenameFitting(cases, order);
      RenameTally heldOut = fitting.crossValidate();
      heldOut.printRow("each project held out");
      heldOut.printBands();
      fitting.printWeights();
    }
  }

  private static RenameTally tally(List<Case> cases, Function<Case, Map<Rename, Double>> method) {
    RenameTally tally = new RenameTally();
    cases.forEach(step -> tally.add(step, method.apply(step)));
    return tally;
  }

  static Map<Rename, Double> guesses(Differ differ, Case step) {
    return differ.diff(step.before(), step.after()).changes().stream()
        .filter(change -> change.type() == ChangeType.COLUMN_RENAMED)
        .collect(
            Collectors.toMap(
                change ->
                    new Rename(
                        change.columnBefore().orElseThrow().name(),
                        change.columnAfter().orElseThrow().name()),
                change -> change.confidence().orElseThrow()));
  }

  private static Map<Rename, Double> byEqualDefinition(Case step) {
    return onlyFits(
        step, (before, after) -> before.toBuilder().name(after.name()).build().equals(after));
  }

  private static Map<Rename, Double> byPositionAndType(Case step) {
    return onlyFits(
        step,
        (before, after) ->
            before.type().equals(after.type())
                && step.before().columns().indexOf(before)
                    == step.after().columns().indexOf(after));
  }

  /** The pairs in which each column is the only one that fits the other. */
  private static Map<Rename, Double> onlyFits(Case step, BiPredicate<Column, Column> fits) {
    Map<Rename, Double> guesses = new HashMap<>();
    List<Column> removed = onlyIn(step.before(), step.after());
    List<Column> added = onlyIn(step.after(), step.before());
    for (Column was : removed) {
      List<Column> fitting = added.stream().filter(is -> fits.test(was, is)).toList();
      if (fitting.size() == 1
          && removed.stream().filter(other -> fits.test(other, fitting.get(0))).count() == 1) {
        guesses.put(new Rename(was.name(), fitting.get(0).name()), 1.0);
      }
    }
    return guesses;
  }

  private static List<Column> onlyIn(Table table, Table other) {
    Set<String> others = other.columns().stream().map(Column::name).collect(Collectors.toSet());
    return table.columns().stream().filter(column -> !others.contains(column.name())).toList();
  }
}
