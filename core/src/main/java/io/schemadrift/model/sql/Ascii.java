package io.schemadrift.model.sql;

/** The letter case of A to Z, which are the only letters that many engines fold. */
public final class Ascii {
  private Ascii() {}

  /** The name with those letters in lower case, and every other as it is. */
  public static String fold(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = letters[i] < 128 ? Character.toLowerCase(letters[i]) : letters[i];
    }
    return new String(letters);
  }
}
