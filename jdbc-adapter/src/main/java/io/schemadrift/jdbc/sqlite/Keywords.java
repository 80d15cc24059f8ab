package io.schemadrift.jdbc.sqlite;

import java.util.List;
import java.util.Locale;

/** Tells which DDL need not be parsed. Most says nothing that the pragmas leave out. */
final class Keywords {
  private Keywords() {}

  /** False only if none of these lower-case words occurs. Quotes and comments are searched too. */
  static boolean mayOccur(List<String> words, String sql) {
    String text = sql.toLowerCase(Locale.ROOT);
    for (String word : words) {
      for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
        if (!isLetter(text, at - 1) && !isLetter(text, at + word.length())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isLetter(String text, int at) {
    return at >= 0 && at < text.length() && text.charAt(at) >= 'a' && text.charAt(at) <= 'z';
  }
}
