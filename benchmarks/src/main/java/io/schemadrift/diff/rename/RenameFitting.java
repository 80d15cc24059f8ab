package io.schemadrift.diff.rename;

import io.schemadrift.diff.Differ;
import io.schemadrift.diff.RenameDetector;
import io.schemadrift.diff.match.ColumnMatcher;
import io.schemadrift.diff.match.Declarations;
import io.schemadrift.diff.match.DiffRun;
import io.schemadrift.diff.match.Guesser;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.options.DiffOptions;
import io.schemadrift.diff.options.IdentityTrust;
import io.schemadrift.diff.rename.RenameCorpus.Case;
import io.schemadrift.diff.rename.RenameCorpus.Rename;
import io.schemadrift.model.ColumnOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Fits the clues' weights so that the labelled pairings are as likely as they can be, pulled toward
 * round starting values so that a rare clue cannot run away.
 */
final class RenameFitting {
  private static final int STEPS = 400;
  private static final double STEP_SIZE = 0.6;

  /** Of 0.5, 1, 2 and 5, the strongest pulls that score best on held-out projects. */
  private static final double PULL_WHERE_APPENDED = 2;

  private static final double PULL_WHERE_FREE = 5;

  /** For each fitted clue, where its weight starts if columns are appended and if they are free. */
  private static final Map<Clue, List<Double>> START =
      Map.ofEntries(
          start(Clue.ANY_PAIR, -8, -5),
          start(Clue.MANY_UNMATCHED, -0.3, 0),
          start(Clue.MORE_REMOVED_THAN_ADDED, 0, -1),
          start(Clue.NAMES_OVERLAP, 2, 3),
          start(Clue.NAME_IS_CONTAINED, 2, 2),
          start(Clue.SAME_EDIT_AS_OTHERS, 2, 2),
          start(Clue.SAME_TYPE, 4, 3),
          start(Clue.SAME_UNUSUAL_TYPE, 1, 1),
          start(Clue.RELATED_TYPE, 2, 1),
          start(Clue.NULLABILITY_DIFFERS, -1, -1),
          start(Clue.BOTH_REQUIRED, 0.5, 0.5),
          start(Clue.SAME_DEFAULT, 1, 1),
          start(Clue.DEFAULT_DIFFERS, -1, -1),
          start(Clue.ONLY_CANDIDATE, 0, 2),
          start(Clue.PLACE_IN_THE_MIDDLE, 9, 0.5),
          start(Clue.PLACE_NEAR_THE_MIDDLE, 6, 0.5),
          start(Clue.PLACE_AT_THE_END, 4, 0.5),
          start(Clue.PLACE_NEAR_THE_END, 4, 0.5));

  private record Example(Case step, ColumnGuesses guesses, List<Clues> pairs, BitSet labelled) {}

  private final List<Example> examples;
  private final ColumnOrder order;

  RenameFitting(List<Case> cases, ColumnOrder order) {
    this.order = order;
    this.examples =
        cases.stream()
            .filter(step -> step.before().columnOrder() == order)
            .map(this::example)
            .toList();
  }

  private static Map.Entry<Clue, List<Double>> start(Clue clue, double appended, double free) {
    return Map.entry(clue, List.of(appended, free));
  }

  private Example example(Case step) {
    DiffOptions options =
        new DiffOptions(
            Map.of(), false, false, Set.of(), List.of(), IdentityTrust.BY_ORIGIN, List.of());
    DiffRun run = new DiffRun(options, new Declarations(List.of()), Guesser.NONE, true);
    TablePair tables =
        ColumnMatcher.pair(
            step.before(), step.after(), TablePair.Link.SAME_NAME, Match.Grounds.NAME, run);
    ColumnGuesses guesses = new ColumnGuesses(tables, tables.columns().orElseThrow(), order, true);
    List<Clues> pairs = guesses.clues();
    BitSet labelled = new BitSet();
    for (int i = 0; i < pairs.size(); i++) {
      String from = step.before().columns().get(pairs.get(i).from()).name();
      labelled.set(
          i,
          step.renames()
              .contains(new Rename(from, step.after().columns().get(pairs.get(i).to()).name())));
    }
    return new Example(step, guesses, pairs, labelled);
  }

  /** Scores each project with weights that were fitted to the others. */
  RenameTally crossValidate() {
    RenameTally tally = new RenameTally();
    Map<String, List<Example>> byProject =
        examples.stream().collect(Collectors.groupingBy(example -> example.step().project()));
    byProject.forEach(
        (project, heldOut) -> {
          double[] weights =
              fit(
                  examples.stream()
                      .filter(example -> !example.step().project().equals(project))
                      .toList());
          for (Example example : heldOut) {
            RenameDetector detector =
                columns -> example.guesses().weigh(example.pairs(), clue -> weights[slot(clue)]);
            tally.add(
                example.step(),
                RenameScores.guesses(
                    Differ.builder().renameDetector(detector).build(), example.step()));
          }
        });
    return tally;
  }

  void printWeights() {
    double[] weights = fit(examples);
    new TreeSet<>(START.keySet())
        .forEach(
            clue ->
                System.out.printf(
                    Locale.ROOT, "    %s %s %.1f%n", order, clue, weights[slot(clue)]));
  }

  private double[] fit(List<Example> training) {
    double[] weights = Arrays.stream(Clue.values()).mapToDouble(this::startOf).toArray();
    double pull = order == ColumnOrder.APPENDED ? PULL_WHERE_APPENDED : PULL_WHERE_FREE;
    double[] squaredSlopes = new double[weights.length];
    for (int step = 0; step < STEPS; step++) {
      double[] slopes = slopes(training, weights);
      for (Clue clue : START.keySet()) {
        int at = slot(clue);
        double slope = slopes[at] - pull * (weights[at] - startOf(clue));
        squaredSlopes[at] += slope * slope;
        double weight = weights[at] + STEP_SIZE * slope / Math.sqrt(1 + squaredSlopes[at]);
        // A clue may turn out worthless, but not to mean its opposite. One that starts at 0 is
        // unused.
        weights[at] = weight * startOf(clue) <= 0 ? 0 : weight;
      }
    }
    return weights;
  }

  /** For each clue, how much of it the labelled pairs have beyond what the weights expect. */
  private static double[] slopes(List<Example> training, double[] weights) {
    double[] slopes = new double[weights.length];
    for (Example example : training) {
      List<Clues> pairs = example.pairs();
      double[] expected =
          PairingOdds.confidences(
              pairs.stream()
                  .map(
                      c ->
                          new PairingOdds.Pair(
                              c.from(), c.to(), c.score(clue -> weights[slot(clue)])))
                  .toList());
      for (int i = 0; i < pairs.size(); i++) {
        for (Clue clue : START.keySet()) {
          slopes[slot(clue)] +=
              ((example.labelled().get(i) ? 1 : 0) - expected[i]) * pairs.get(i).strength(clue);
        }
      }
    }
    return slopes;
  }

  private double startOf(Clue clue) {
    List<Double> start = START.get(clue);
    return start == null ? clue.weight(order) : start.get(order == ColumnOrder.APPENDED ? 0 : 1);
  }

  @SuppressWarnings("EnumOrdinal")
  private static int slot(Clue clue) {
    return clue.ordinal();
  }
}
