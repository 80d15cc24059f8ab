package io.schemadrift.tool.notify;

import java.util.List;

/** Shortens texts and lists for a message, never within a character. */
final class Excerpts {
  private Excerpts() {}

  static String start(String text, int longest) {
    return text.codePointCount(0, text.length()) <= longest
        ? text
        : text.substring(0, text.offsetByCodePoints(0, longest)) + "...";
  }

  /** A long line loses its middle, since its end may say that it is a guess. */
  static String ends(String text, int longest) {
    return text.codePointCount(0, text.length()) <= longest
        ? text
        : start(text, longest * 3 / 4)
            + text.substring(text.offsetByCodePoints(text.length(), -longest / 4));
  }

  /** Such as {@code a, b and 7 more}. */
  static String some(List<String> items, int most, int longest) {
    int shown = Math.min(items.size(), most);
    return start(String.join(", ", items.subList(0, shown)), longest)
        + (items.size() > shown ? " and " + (items.size() - shown) + " more" : "");
  }
}
