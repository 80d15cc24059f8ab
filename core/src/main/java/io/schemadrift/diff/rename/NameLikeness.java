package io.schemadrift.diff.rename;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * How alike two names are, word by word. Both figures lie from 0 to 1.
 *
 * @param overlap the share of both names that they have in common
 * @param containment the share of the name that is more nearly contained in the other
 */
public record NameLikeness(double overlap, double containment) {
  private static final NameLikeness NONE = new NameLikeness(0, 0);
  private static final NameLikeness RESPELLED = new NameLikeness(1, 1);
  private static final NameLikeness INITIALS = new NameLikeness(0.8, 0.8);

  /** A word as short as id, at or is says little about which column it belongs to. */
  private static final double WEIGHT_OF_A_PARTICLE = 0.3;

  /** One figure from 0 to 1 for two names on their own. */
  public static double between(String first, String second) {
    NameLikeness likeness = of(NameWords.of(first), NameWords.of(second), word -> 1);
    return (likeness.overlap + likeness.containment) / 2;
  }

  /** Compares two lists of words, of which {@code rarity} says how telling each is, up to 1. */
  public static NameLikeness of(
      List<String> first, List<String> second, ToDoubleFunction<String> rarity) {
    if (first.isEmpty() || second.isEmpty()) {
      return NONE;
    } else if (String.join("", first).equals(String.join("", second))) {
      return RESPELLED;
    } else if (areInitials(first, second) || areInitials(second, first)) {
      return INITIALS;
    }
    Coverage ofFirst = coverage(first, second, rarity);
    Coverage ofSecond = coverage(second, first, rarity);
    return new NameLikeness(
        (ofFirst.found + ofSecond.found) / (ofFirst.total + ofSecond.total),
        Math.max(ofFirst.share(), ofSecond.share()));
  }

  private static boolean areInitials(List<String> letters, List<String> words) {
    return letters.size() == 1
        && words.size() >= 3
        && letters
            .get(0)
            .equals(words.stream().map(word -> word.substring(0, 1)).collect(Collectors.joining()));
  }

  private static Coverage coverage(
      List<String> words, List<String> others, ToDoubleFunction<String> rarity) {
    double found = 0;
    double total = 0;
    for (String word : words) {
      double best = 0;
      for (String other : others) {
        best = Math.max(best, WordLikeness.between(word, other));
      }
      boolean particle = word.length() <= 2 && !Character.isIdeographic(word.codePointAt(0));
      double weight = rarity.applyAsDouble(word) * (particle ? WEIGHT_OF_A_PARTICLE : 1);
      found += weight * best;
      total += weight;
    }
    return new Coverage(found, total);
  }

  private record Coverage(double found, double total) {
    /** A name that is only a particle, such as id, is not contained in every name that has it. */
    double share() {
      return found / Math.max(total, 2 * WEIGHT_OF_A_PARTICLE);
    }
  }
}
