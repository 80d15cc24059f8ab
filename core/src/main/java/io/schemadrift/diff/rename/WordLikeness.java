package io.schemadrift.diff.rename;

import io.schemadrift.model.names.Names;

/** How alike two lower-case words are, by spelling alone: there is no dictionary. */
final class WordLikeness {
  private static final double PLURAL = 0.95;
  private static final double TYPO = 0.85;
  private static final double SHORTENED = 0.8;
  private static final double SAME_ROOT = 0.7;

  private WordLikeness() {}

  static double between(String first, String second) {
    if (first.equals(second)) {
      return 1;
    }
    if (NameWords.isNumber(first) || NameWords.isNumber(second)) {
      return 0;
    }
    String shorter = first.length() <= second.length() ? first : second;
    String longer = first.length() <= second.length() ? second : first;
    int prefix = commonPrefix(shorter, longer);
    if (prefix > 0 && isPlural(shorter, longer)) {
      return PLURAL;
    } else if (prefix > 0 && isTypo(shorter, longer, prefix)) {
      return TYPO;
    } else if ((prefix == shorter.length() && prefix >= 3)
        || (prefix > 0 && isContraction(shorter, longer))) {
      return SHORTENED;
    }
    return prefix >= 5 || isCompound(shorter, longer) ? SAME_ROOT : 0;
  }

  /** Whether the words are equal, or one is the other's plural. */
  static boolean isSameNoun(String first, String second) {
    return first.equals(second)
        || (first.charAt(0) == second.charAt(0)
            && (isPlural(first, second) || isPlural(second, first)));
  }

  /** The word without the last letters that a plural may change, as a key to search by. */
  static String stem(String word) {
    int end = word.length();
    while (end > 2 && "eisy".indexOf(word.charAt(end - 1)) >= 0) {
      end--;
    }
    return word.substring(0, end);
  }

  /**
   * A word with something put in front, as in akey. Three letters that begin with a vowel are only
   * a rhyme, as age is in page.
   */
  private static boolean isCompound(String shorter, String longer) {
    return shorter.length() >= (isVowel(shorter.charAt(0)) ? 4 : 3) && longer.endsWith(shorter);
  }

  private static boolean isVowel(char letter) {
    return "aeiou".indexOf(letter) >= 0;
  }

  private static int commonPrefix(String shorter, String longer) {
    int length = 0;
    while (length < shorter.length() && shorter.charAt(length) == longer.charAt(length)) {
      length++;
    }
    return length;
  }

  private static boolean isPlural(String singular, String plural) {
    return plural.equals(singular + "s")
        || plural.equals(singular + "es")
        || (singular.endsWith("y")
            && plural.equals(singular.substring(0, singular.length() - 1) + "ies"));
  }

  /** One slip, or two letters swapped. Short words that differ in a letter are other words. */
  private static boolean isTypo(String shorter, String longer, int prefix) {
    if (shorter.length() < 4 || longer.length() - shorter.length() > 1) {
      return false;
    }
    boolean swapped =
        shorter.length() == longer.length()
            && prefix + 1 < shorter.length()
            && shorter.charAt(prefix) == longer.charAt(prefix + 1)
            && shorter.charAt(prefix + 1) == longer.charAt(prefix)
            && shorter.regionMatches(prefix + 2, longer, prefix + 2, shorter.length() - prefix - 2);
    return swapped || (longer.length() >= 5 && Names.editDistance(shorter, longer) == 1);
  }

  /** The first letter and then only consonants of the word, in order, as in qty or amt. */
  private static boolean isContraction(String shorter, String longer) {
    if (shorter.length() < 2 || shorter.length() == longer.length()) {
      return false;
    }
    int at = 0;
    for (int i = 1; i < shorter.length(); i++) {
      char letter = shorter.charAt(i);
      at = longer.indexOf(letter, at + 1);
      if (at < 0 || isVowel(letter)) {
        return false;
      }
    }
    return shorter.length() > 2 || at == longer.length() - 1;
  }
}
