package io.schemadrift.text;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a length of time as people write it in a flag, an option or a file. */
public final class Durations {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d) ?");
  private static final Pattern AMOUNTS = Pattern.compile("(?:" + AMOUNT + "){1,5}");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms", ChronoUnit.MILLIS,
          "s", ChronoUnit.SECONDS,
          "m", ChronoUnit.MINUTES,
          "h", ChronoUnit.HOURS,
          "d", ChronoUnit.DAYS);

  private Durations() {}

  /**
   * Reads {@code 500ms}, {@code 30s}, {@code 1h30m}, {@code 1d} or ISO 8601's {@code PT5M}, in any
   * letter case.
   *
   * @throws IllegalArgumentException if the text has no unit, or is no positive duration
   */
  public static Duration parse(String text) {
    String problem = "'" + text + "' is no positive duration. Write 30s, 5m, 1h30m or 1d";
    String plain = text.strip().toLowerCase(Locale.ROOT);
    try {
      Duration duration = AMOUNTS.matcher(plain).matches() ? sum(plain) : Duration.parse(plain);
      if (duration.isZero() || duration.isNegative()) {
        throw new IllegalArgumentException(problem);
      }
      return duration;
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  private static Duration sum(String amounts) {
    return AMOUNT
        .matcher(amounts)
        .results()
        .map(part -> Duration.of(Long.parseLong(part.group(1)), UNITS.get(part.group(2))))
        .reduce(Duration.ZERO, Duration::plus);
  }
}
