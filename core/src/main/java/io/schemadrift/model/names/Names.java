package io.schemadrift.model.names;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The one way to look something up by name: exactly, or else uniquely in any letter case. */
public final class Names {
  private static final int SUGGESTIONS = 3;
  private static final int FEW = 48;
  private static final int LONGEST_COMPARED = 200;

  private Names() {}

  /** A form that is equal for names that differ only in case, in any locale. */
  public static String fold(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c > 127 || (c >= 'A' && c <= 'Z')) {
        // Through upper case, since engines store größe as GRÖSSE.
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
      }
    }
    return name;
  }

  /** The item with exactly this name, or else the only one that has it in another case. */
  public static <T> Optional<T> find(Collection<T> items, Function<T, String> nameOf, String name) {
    for (T item : items) {
      if (nameOf.apply(item).equals(name)) {
        return Optional.of(item);
      }
    }
    String folded = fold(name);
    List<T> alike = items.stream().filter(item -> fold(nameOf.apply(item)).equals(folded)).toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  /** The few candidates that are closest to {@code name}, closest first. */
  public static List<String> nearest(String name, Collection<String> candidates) {
    String folded = fold(name);
    return candidates.stream()
        .map(candidate -> Map.entry(candidate, editDistance(folded, fold(candidate))))
        .sorted(
            Map.Entry.<String, Integer>comparingByValue()
                .thenComparing(Map.Entry::getKey, Comparator.naturalOrder()))
        .limit(SUGGESTIONS)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The error for a failed lookup: {@code problem}, followed by the nearest names. */
  public static NoSuchElementException notFound(
      String problem, String name, Collection<String> candidates) {
    List<String> nearest = nearest(name, candidates);
    return new NoSuchElementException(
        problem + (nearest.isEmpty() ? "" : ". Nearest: " + String.join(", ", nearest)));
  }

  /** Refuses two items of one name, with a message that starts with {@code problem}. */
  public static <T> void requireDistinct(
      Collection<T> items, Function<T, String> nameOf, Supplier<String> problem) {
    if (items.size() <= FEW && hashesDiffer(items, nameOf)) {
      return;
    }
    Set<String> seen = new HashSet<>(items.size() * 2);
    for (T item : items) {
      if (!seen.add(nameOf.apply(item))) {
        throw new IllegalArgumentException(problem.get() + " named " + nameOf.apply(item));
      }
    }
  }

  /** Every table is checked, and for a few columns this is cheaper than a set. */
  private static <T> boolean hashesDiffer(Collection<T> items, Function<T, String> nameOf) {
    int[] hashes = new int[items.size()];
    int count = 0;
    for (T item : items) {
      int hash = nameOf.apply(item).hashCode();
      for (int i = 0; i < count; i++) {
        if (hashes[i] == hash) {
          return false;
        }
      }
      hashes[count++] = hash;
    }
    return true;
  }

  /** The fewest insertions, deletions and substitutions between the starts of two names. */
  public static int editDistance(String first, String second) {
    int rows = Math.min(first.length(), LONGEST_COMPARED);
    int columns = Math.min(second.length(), LONGEST_COMPARED);
    int[] row = new int[columns + 1];
    for (int j = 0; j <= columns; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= rows; i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= columns; j++) {
        int substituted = diagonal + (first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[columns];
  }
}
