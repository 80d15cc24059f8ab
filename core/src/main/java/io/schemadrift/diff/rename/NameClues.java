package io.schemadrift.diff.rename;

import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.model.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the names of one table's unmatched columns say. */
final class NameClues {
  private static final Set<Set<String>> OPPOSITES =
      Set.of(
          Set.of("min", "max"),
          Set.of("minimum", "maximum"),
          Set.of("first", "last"),
          Set.of("start", "end"),
          Set.of("begin", "end"),
          Set.of("from", "to"),
          Set.of("in", "out"),
          Set.of("input", "output"),
          Set.of("low", "high"),
          Set.of("lower", "upper"),
          Set.of("left", "right"),
          Set.of("open", "close"),
          Set.of("before", "after"),
          Set.of("debit", "credit"),
          Set.of("source", "target"));

  /** The words that a name lost and gained. A plural is no other word. */
  private record Edit(List<String> lost, List<String> gained) {}

  private final List<List<String>> before;
  private final List<List<String>> after;
  private final Map<String, Integer> survivorsWithWord = new HashMap<>();

  NameClues(Pairing<Column> pairing) {
    before = pairing.before().stream().map(column -> NameWords.of(column.name())).toList();
    after = pairing.after().stream().map(column -> NameWords.of(column.name())).toList();
    for (Match<Column> match : pairing.matches()) {
      after.get(match.afterIndex()).forEach(word -> survivorsWithWord.merge(word, 1, Integer::sum));
    }
  }

  List<String> wordsBefore(int index) {
    return before.get(index);
  }

  List<String> wordsAfter(int index) {
    return after.get(index);
  }

  void addTo(List<Clues> pairs) {
    Map<Edit, List<Clues>> byEdit = new HashMap<>();
    for (Clues clues : pairs) {
      List<String> was = before.get(clues.from());
      List<String> is = after.get(clues.to());
      NameLikeness likeness = NameLikeness.of(was, is, this::rarity);
      clues.set(Clue.NAMES_OVERLAP, likeness.overlap());
      clues.set(Clue.NAME_IS_CONTAINED, likeness.containment());
      clues.set(Clue.NAMES_OF_A_SERIES, NameWords.areOfASeries(was, is));
      Edit edit = new Edit(without(was, is), without(is, was));
      clues.set(Clue.OPPOSITE_NAMES, isReversal(edit));
      if (edit.lost().size() < was.size() && !clues.has(Clue.NAMES_OF_A_SERIES)) {
        byEdit.computeIfAbsent(edit, key -> new ArrayList<>()).add(clues);
      }
    }
    for (List<Clues> alike : byEdit.values()) {
      alike.forEach(clues -> clues.set(Clue.SAME_EDIT_AS_OTHERS, alike.size() > 1));
    }
  }

  /** A word that many of the table's columns have, such as their prefix, tells little. */
  private double rarity(String word) {
    return 1 / Math.sqrt(Math.max(1, survivorsWithWord.getOrDefault(word, 0)));
  }

  private static List<String> without(List<String> words, List<String> others) {
    List<String> rest = new ArrayList<>(words);
    for (String other : others) {
      rest.removeIf(word -> WordLikeness.isSameNoun(word, other));
    }
    return rest;
  }

  private static boolean isReversal(Edit edit) {
    return edit.lost().size() == 1
        && edit.gained().size() == 1
        && OPPOSITES.contains(Set.of(edit.lost().get(0), edit.gained().get(0)));
  }
}
