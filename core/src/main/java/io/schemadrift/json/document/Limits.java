package io.schemadrift.json.document;

import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.json.tree.LimitedInput;
import java.util.Locale;

/** How much a document may hold. Writing obeys the same limits, so that it can be read back. */
public final class Limits {
  public static final long BYTES = 2L << 30;
  public static final int STRING_LENGTH = JsonReader.LONGEST_STRING;

  /** A level of a type takes three levels of JSON, so the deepest type takes about 300. */
  public static final int NESTING = 400;

  static final String TOO_LARGE = LimitedInput.tooLarge(BYTES);
  static final String TOO_LONG =
      String.format(
          Locale.ROOT, "a string is longer than the limit of %,d characters", STRING_LENGTH);
  static final String TOO_DEEP = "it nests deeper than the limit of " + NESTING + " levels";

  private Limits() {}
}
