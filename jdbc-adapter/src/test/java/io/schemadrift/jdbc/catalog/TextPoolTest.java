package io.schemadrift.jdbc.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextPoolTest {
  private final TextPool pool = new TextPool();

  @Test
  void keepsTheFirstInstanceAsItGrows() {
    String first = pool.shared("column_" + Integer.toString(0));
    for (int i = 1; i < 10_000; i++) {
      assertThat(pool.shared("column_" + i)).isEqualTo("column_" + i);
    }

    assertThat(pool.shared("column_" + Integer.toString(0))).isSameAs(first);
  }

  @Test
  void keepsApartTextsWithOneHash() {
    for (int i = 0; i < 256; i++) {
      String text = Integer.toBinaryString(256 + i).replace("0", "Aa").replace("1", "BB");

      assertThat(pool.shared(text)).isEqualTo(text);
    }
  }
}
