package io.schemadrift.text;

/** Makes text from a catalog safe to print. */
public final class Printable {
  private Printable() {}

  /** The text on one line, with whatever could steer a terminal or hide itself spelled out. */
  public static String line(String text) {
    StringBuilder printable = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      if (c == '\n') {
        printable.append("\\n");
      } else if (c == '\r') {
        printable.append("\\r");
      } else if (c == '\t') {
        printable.append("\\t");
      } else if (isInvisible(c)) {
        String hex = Integer.toHexString(c);
        printable.append("\\u").append("0".repeat(Math.max(0, 4 - hex.length()))).append(hex);
      } else {
        printable.appendCodePoint(c);
      }
    }
    return printable.toString();
  }

  private static boolean isInvisible(int c) {
    int type = Character.getType(c);
    boolean joinsLetters = c == 0x200C || c == 0x200D;
    return type == Character.CONTROL
        || (type == Character.FORMAT && !joinsLetters)
        || type == Character.SURROGATE
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
