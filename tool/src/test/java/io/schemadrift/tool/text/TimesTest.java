package io.schemadrift.tool.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        " 2026-01-31 ",
        "2026-01-31 00:00",
        "2026-01-31t00:00:00.000z",
        "2026-01-31T01:00+01",
        "2026-01-31T05:30:00+0530",
        "2026-01-31 05:30:00 05:30",
        "2026-01-30T19:00:00-05:00"
      })
  void readsEachSpellingOfATime(String text) {
    assertThat(Times.isoOrAge(text)).isEqualTo(Instant.parse("2026-01-31T00:00:00Z"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "2026-02-30", "31.01.2026", "2026-01-31T", "2026-01-31T25:00"})
  void refusesWhatIsNoTime(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Times.isoOrAge(text))
        .withMessageContaining("ISO 8601");
  }
}
