package io.schemadrift.tool.text;

import java.util.List;
import java.util.Locale;

/** Spells constants and counts for people. */
public final class Words {
  private Words() {}

  /** The constant as users write it, such as {@code read-only}. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * The constant that a word names, in any letter case.
   *
   * @throws IllegalArgumentException with the valid words, if there is none
   */
  public static <E extends Enum<E>> E parse(Class<E> type, String word) {
    List<E> constants = List.of(type.getEnumConstants());
    List<String> words = constants.stream().map(Words::of).toList();
    int index = words.indexOf(word.strip().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new IllegalArgumentException(
          "'" + word + "' is not one of " + String.join(", ", words));
    }
    return constants.get(index);
  }

  /** Such as {@code 1 table} or {@code 2 tables}. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
