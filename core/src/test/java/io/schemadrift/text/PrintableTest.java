package io.schemadrift.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrintableTest {
  @Test
  void spellsOutAllThatThisJdkCallsInvisibleButTheJoiners() {
    Set<Byte> invisible =
        Set.of(
            Character.CONTROL,
            Character.FORMAT,
            Character.SURROGATE,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR);

    assertThat(
            IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(point -> invisible.contains((byte) Character.getType(point)))
                .mapToObj(Character::toString)
                .filter(character -> Printable.line(character).equals(character)))
        .containsExactly("\u200C", "\u200D");
  }

  @Test
  void keepsLettersAndEmojiAndOnlyTextKeepsLineFeeds() {
    assertThat(Printable.line("größe 😀\n\u001b[2J")).isEqualTo("größe 😀\\n\\u001b[2J");
    assertThat(Printable.text("a\r\n\tb")).isEqualTo("a\\r\n\\tb");
  }
}
