package io.schemadrift.report;

import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Fits a report into a number of characters. It chooses what is laid out and never cuts the result,
 * so no table, fence or tag is left open.
 */
record SizeLimit(int characters, Function<Selection, String> layout) {
  /** These come before the safe changes, and the rest after them. */
  private static final int FIRST_WARNINGS = 10;

  /** A phrase may take a tenth of the report, so that one huge change leaves room for others. */
  private static final int PHRASES_IN_A_REPORT = 10;

  private static final int LONGEST_PHRASE = 1_000;

  String fit(Selection whole) {
    String text = layout.apply(whole);
    if (text.length() <= characters) {
      return text;
    }
    int harmful =
        (int) whole.all().stream().filter(row -> row.label().compareTo(Label.SAFE) < 0).count();
    Selection shown =
        whole
            .withRows(0)
            .withLineDiffs(0)
            .withWarnings(0)
            .withLongestPhrase(Math.min(characters / PHRASES_IN_A_REPORT, LONGEST_PHRASE));
    shown = most(shown::withRows, 0, harmful);
    shown = most(shown::withWarnings, 0, Math.min(whole.warnings(), FIRST_WARNINGS));
    shown = most(shown::withLineDiffs, 0, shown.rows());
    if (shown.rows() == harmful) {
      shown = most(shown::withRows, harmful, whole.rows());
      shown = most(shown::withLineDiffs, shown.lineDiffs(), shown.rows());
    }
    return layout.apply(most(shown::withWarnings, shown.warnings(), whole.warnings()));
  }

  /** The selection with the greatest count that fits. The one with the least is known to. */
  private Selection most(IntFunction<Selection> withCount, int least, int greatest) {
    int fits = least;
    int tooMany = greatest + 1;
    // All come first, since they may fit where one less does not, without the line that counts it.
    for (int next = greatest; next > fits; next = (fits + tooMany) >>> 1) {
      if (layout.apply(withCount.apply(next)).length() <= characters) {
        fits = next;
      } else {
        tooMany = next;
      }
    }
    return withCount.apply(fits);
  }
}
