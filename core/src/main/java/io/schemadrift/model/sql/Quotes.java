package io.schemadrift.model.sql;

/** Writes names and strings so that SQL reads them as text, whatever they hold. */
public final class Quotes {
  private Quotes() {}

  /** The name in the standard's double quotes. */
  public static String name(String name) {
    return within("\"", name);
  }

  /** A standard string literal, in which a backslash is an ordinary character. */
  public static String string(String text) {
    return within("'", text);
  }

  /** The text between two such marks, with the mark doubled inside. */
  public static String within(String mark, String text) {
    return mark + text.replace(mark, mark + mark) + mark;
  }
}
