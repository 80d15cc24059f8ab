package io.schemadrift.model.names;

import java.io.Serializable;

/**
 * A pattern for one name: {@code *} and {@code ?} in any letter case, or exact in double quotes.
 *
 * @param text the pattern, or the exact name without its quotes
 * @param folded the text in the case in which it is matched
 * @param exact whether it was quoted
 */
public record Glob(String text, String folded, boolean exact) implements Serializable {
  public static Glob of(String typed) {
    if (typed.length() >= 2 && typed.startsWith("\"") && typed.endsWith("\"")) {
      String name = typed.substring(1, typed.length() - 1).replace("\"\"", "\"");
      return new Glob(name, name, true);
    }
    return new Glob(typed, foldEach(typed), false);
  }

  public boolean hasWildcard() {
    return !exact && (text.indexOf('*') >= 0 || text.indexOf('?') >= 0);
  }

  public boolean matchesAnything() {
    return !exact && text.chars().allMatch(c -> c == '*');
  }

  public boolean matches(String name) {
    if (exact) {
      return text.equals(name);
    }
    return text.equals("*")
        || globMatches(folded, foldEach(name))
        || (!hasWildcard() && Names.fold(text).equals(Names.fold(name)));
  }

  /** Folds case one character at a time, so that {@code ?} still stands for one. */
  private static String foldEach(String name) {
    StringBuilder folded = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(name.codePointAt(i))));
    }
    return folded.toString();
  }

  /** Backtracks to the last star only, so no pattern takes more than quadratic time. */
  private static boolean globMatches(String glob, String name) {
    int inGlob = 0;
    int inName = 0;
    int star = -1;
    int afterStar = 0;
    while (inName < name.length()) {
      int wanted = inGlob < glob.length() ? glob.charAt(inGlob) : -1;
      if (wanted == '*') {
        star = inGlob++;
        afterStar = inName;
      } else if (wanted == '?' || wanted == name.charAt(inName)) {
        inGlob++;
        inName = wanted == '?' ? name.offsetByCodePoints(inName, 1) : inName + 1;
      } else if (star >= 0) {
        inGlob = star + 1;
        afterStar = name.offsetByCodePoints(afterStar, 1);
        inName = afterStar;
      } else {
        return false;
      }
    }
    return glob.substring(inGlob).chars().allMatch(c -> c == '*');
  }
}
