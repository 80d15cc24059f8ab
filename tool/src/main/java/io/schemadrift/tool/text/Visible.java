package io.schemadrift.tool.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells out the characters that could steer a terminal or hide themselves. */
public final class Visible {
  private static final Pattern HIDDEN =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}&&[^\\n\\x{200C}\\x{200D}]]");

  private Visible() {}

  /** The text with its line breaks kept. The escapes are JSON's, so JSON stays what it was. */
  public static String text(String text) {
    return HIDDEN
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(spelled(found.group())));
  }

  /** The text on one line. */
  public static String line(String text) {
    return text(text).replace("\n", "\\n");
  }

  private static String spelled(String character) {
    return character.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining());
  }
}
