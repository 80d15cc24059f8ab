package io.schemadrift.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "500ms, PT0.5S",
    "' 30 S ', PT30S",
    "1h 30m, PT90M",
    "2d, PT48H",
    "pt5m, PT5M",
    "86400000ms, PT24H"
  })
  void readsUnitsAndIso8601(String text, Duration expected) {
    assertThat(Durations.parse(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5", "soon", "0s", "-5s", "PT-5S", "1.5h", "99999999999999999999d"})
  void refusesAnythingElseByName(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Durations.parse(text))
        .withMessageStartingWith("'" + text + "' is no positive duration");
  }
}
