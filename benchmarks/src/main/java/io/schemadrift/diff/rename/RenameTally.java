package io.schemadrift.diff.rename;

import io.schemadrift.diff.rename.RenameCorpus.Case;
import io.schemadrift.diff.rename.RenameCorpus.Rename;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Counts one method's guesses against the labels. */
final class RenameTally {
  private static final double[] BANDS = {0, 0.7, 0.8, 0.9, 0.97, 1.01};

  private final int[] guessedInBand = new int[BANDS.length - 1];
  private final int[] rightInBand = new int[BANDS.length - 1];
  private final double[] confidenceInBand = new double[BANDS.length - 1];
  private final List<String> mistakes = new ArrayList<>();
  private int labelled;

  void add(Case step, Map<Rename, Double> guesses) {
    labelled += step.renames().size();
    guesses.forEach(
        (rename, confidence) -> {
          int band = 0;
          while (confidence >= BANDS[band + 1]) {
            band++;
          }
          guessedInBand[band]++;
          confidenceInBand[band] += confidence;
          if (step.renames().contains(rename)) {
            rightInBand[band]++;
          } else {
            mistakes.add("wrong  " + rename + " at " + confidence + " in " + step.id());
          }
        });
    step.renames().stream()
        .filter(rename -> !guesses.containsKey(rename))
        .forEach(rename -> mistakes.add("missed " + rename + " in " + step.id()));
  }

  void printRow(String method) {
    int guessed = Arrays.stream(guessedInBand).sum();
    int right = Arrays.stream(rightInBand).sum();
    System.out.printf(
        Locale.ROOT,
        "  %-30s precision %.3f  recall %.3f  (%d right of %d guessed; %d renames)%n",
        method,
        (double) right / guessed,
        (double) right / labelled,
        right,
        guessed,
        labelled);
  }

  void printBands() {
    for (int band = 0; band < guessedInBand.length; band++) {
      if (guessedInBand[band] > 0) {
        System.out.printf(
            Locale.ROOT,
            "    confidence %.2f to %.2f (mean %.2f): %d right of %d%n",
            Math.max(BANDS[band], RenameSelection.DEFAULT_THRESHOLD),
            BANDS[band + 1] - 0.01,
            confidenceInBand[band] / guessedInBand[band],
            rightInBand[band],
            guessedInBand[band]);
      }
    }
  }

  void printMistakes() {
    mistakes.stream().sorted().forEach(mistake -> System.out.println("    " + mistake));
  }
}
