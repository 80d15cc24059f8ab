package io.schemadrift.diff.rename;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NumberingTest {
  private final Numbering numbering = new Numbering();

  @Test
  void keepsEachKeysNumberAsItGrows() {
    int[] numbers = IntStream.range(0, 5_000).toArray();

    for (int pass = 0; pass < 2; pass++) {
      assertThat(IntStream.of(numbers).map(i -> numbering.of("column_" + i)).toArray())
          .isEqualTo(numbers);
    }
    assertThat(numbering.size()).isEqualTo(numbers.length);
  }

  @Test
  void tellsApartKeysWithOneHash() {
    List<Object> keys = List.of("Aa", "BB", "", 0, "BB", 0, "", "Aa");

    assertThat(keys.stream().map(numbering::of)).containsExactly(0, 1, 2, 3, 1, 3, 2, 0);
  }
}
