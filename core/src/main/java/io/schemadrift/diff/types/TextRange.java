package io.schemadrift.diff.types;

import io.schemadrift.model.DataType;
import io.schemadrift.model.TypeFact;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The values that a text type holds.
 *
 * @param widths how much of the length a character takes, for each of the three planes
 */
record TextRange(String repertoire, double length, List<Integer> widths) {
  private static final String ASCII = "ascii";
  private static final String BMP = "bmp";
  private static final String UNICODE = "unicode";
  private static final List<Integer> IN_CHARACTERS = List.of(1, 1, 1);

  static TextRange of(DataType type) {
    String bytes = type.facts().get(TypeFact.LENGTH_IN_BYTES);
    return new TextRange(
        type.facts().getOrDefault(TypeFact.REPERTOIRE, UNICODE),
        Lengths.capacity(type),
        bytes == null
            ? IN_CHARACTERS
            : Arrays.stream(bytes.split(",")).map(Integer::valueOf).toList());
  }

  boolean holds(TextRange other) {
    return hasCharactersOf(other)
        && IntStream.rangeClosed(0, other.lastPlane())
            .allMatch(
                plane ->
                    Math.floor(other.length / other.widths.get(plane)) * widths.get(plane)
                        <= length);
  }

  /** Whether it holds a value of a type whose characters are those of {@code source}. */
  boolean holds(String value, TextRange source) {
    return value.codePoints().allMatch(c -> planeOf(c) == 0 || hasCharacter(c, source))
        && value.codePoints().map(c -> widths.get(planeOf(c))).sum() <= length;
  }

  private boolean hasCharacter(int character, TextRange source) {
    return hasCharactersOf(source)
        || (repertoire.equals(BMP) && planeOf(character) == 1)
        || (Charset.isSupported(repertoire) && canEncode(Charset.forName(repertoire), character));
  }

  private static boolean canEncode(Charset charset, int character) {
    return charset.canEncode() && charset.newEncoder().canEncode(Character.toString(character));
  }

  private boolean hasCharactersOf(TextRange other) {
    return repertoire.equals(other.repertoire)
        || lastPlane() > other.lastPlane()
        || (repertoire.equals(BMP) && other.lastPlane() == 1);
  }

  /** ASCII is plane 0 here, the rest of the Basic Multilingual Plane 1, and all beyond it 2. */
  private static int planeOf(int character) {
    return character < 0x80 ? 0 : Character.charCount(character);
  }

  private int lastPlane() {
    return switch (repertoire) {
      case ASCII -> 0;
      case UNICODE -> 2;
      default -> 1;
    };
  }
}
