package io.schemadrift.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes text that came from elsewhere, such as a catalog, safe to print. */
public final class Printable {
  /**
   * Controls, separators, lone surrogates and format characters, but not the two that join letters.
   * They are listed because the JDK's tables differ between its releases, and files must not.
   */
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\p{Cc}\\p{Cs}\\xAD\\u0600-\\u0605\\u061C\\u06DD\\u070F\\u0890\\u0891\\u08E2\\u180E"
              + "\\u200B\\u200E\\u200F\\u2028-\\u202E\\u2060-\\u2064\\u2066-\\u206F\\uFEFF\\uFFF9-\\uFFFB"
              + "\\x{110BD}\\x{110CD}\\x{13430}-\\x{1343F}\\x{1BCA0}-\\x{1BCA3}\\x{1D173}-\\x{1D17A}"
              + "\\x{E0001}\\x{E0020}-\\x{E007F}]");

  private Printable() {}

  /** The text on one line, with whatever could steer a terminal or hide itself spelled out. */
  public static String line(String text) {
    return text(text).replace("\n", "\\n");
  }

  /**
   * Like {@link #line}, with line feeds kept. The escapes are JSON's, so JSON keeps its meaning.
   */
  public static String text(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(spelled(found.group())));
  }

  private static String spelled(String character) {
    return switch (character) {
      case "\n" -> character;
      case "\r" -> "\\r";
      case "\t" -> "\\t";
      default -> character.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining());
    };
  }
}
