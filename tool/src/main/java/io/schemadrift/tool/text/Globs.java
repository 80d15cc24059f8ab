package io.schemadrift.tool.text;

import io.schemadrift.model.TablePattern;

/** Reads a glob over tables or columns, in a flag or in a file. */
public final class Globs {
  private Globs() {}

  /**
   * The pattern that a text spells.
   *
   * @throws IllegalArgumentException also for a list or a negation, which would match no table
   */
  public static TablePattern parse(String text) {
    return TablePattern.parse(ofName(text));
  }

  /**
   * The text, as a glob over names.
   *
   * @throws IllegalArgumentException for a list or a negation, which would match no name
   */
  public static String ofName(String text) {
    if (text.startsWith("!")) {
      throw new IllegalArgumentException(
          "a pattern cannot be negated. To leave tables out, exclude them");
    }
    if (text.contains(",") && !text.contains("\"")) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' has a comma. Give each pattern apart, and put a name with a comma in double quotes");
    }
    return text;
  }

  /** The text, if {@link #parse} takes it. */
  public static String checked(String text) {
    return parse(text).toString();
  }
}
