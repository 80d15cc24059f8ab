package io.schemadrift.diff.rename;

import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits a name into its words. */
public final class NameWords {
  private static final int MOST_WORDS = 16;
  private static final Set<String> VERSION = Set.of("v", "ver", "version");

  private NameWords() {}

  /** The words in lower case, split at punctuation, at a capital letter and around digits. */
  public static List<String> of(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= name.length() && words.size() < MOST_WORDS; i++) {
      boolean separator = i == name.length() || !isWordPart(name.charAt(i));
      if (separator || (i > start && startsWord(name, i))) {
        if (i > start) {
          words.add(Names.fold(name.substring(start, i)));
        }
        start = separator ? i + 1 : i;
      }
    }
    return words;
  }

  /**
   * Whether the names are alike but for their numbers, as those of shards and daily tables are. A
   * version is no such number, since orders_v2 succeeds orders_v1.
   */
  static boolean areOfASeries(List<String> first, List<String> second) {
    if (first.size() != second.size()) {
      return false;
    }
    boolean numbered = false;
    for (int i = 0; i < first.size(); i++) {
      if (!first.get(i).equals(second.get(i))) {
        if (!isNumber(first.get(i)) || !isNumber(second.get(i))) {
          return false;
        }
        numbered |= i < 2 || !VERSION.contains(first.get(i - 1));
      }
    }
    return numbered;
  }

  static boolean isNumber(String word) {
    return Character.isDigit(word.charAt(0));
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || Character.isSurrogate(c);
  }

  private static boolean startsWord(String name, int at) {
    char previous = name.charAt(at - 1);
    char current = name.charAt(at);
    boolean lowerFollows = at + 1 < name.length() && Character.isLowerCase(name.charAt(at + 1));
    return Character.isDigit(previous) != Character.isDigit(current)
        || (Character.isUpperCase(current) && (Character.isLowerCase(previous) || lowerFollows));
  }
}
