package io.schemadrift.tool.text;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations and points in time. Bad text gives an {@link IllegalArgumentException}. */
public final class Times {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,6}) ?(ms|s|m|h|d) ?");
  private static final Pattern AMOUNTS = Pattern.compile("(?:" + AMOUNT + "){1,5}");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms",
          ChronoUnit.MILLIS,
          "s",
          ChronoUnit.SECONDS,
          "m",
          ChronoUnit.MINUTES,
          "h",
          ChronoUnit.HOURS,
          "d",
          ChronoUnit.DAYS);

  /** A query string turns the plus of an offset into a space. */
  private static final Pattern ISO =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:[\\d:.]+)(Z|[-+ ]\\d\\d(?::?\\d\\d)?)?)?",
          Pattern.CASE_INSENSITIVE);

  private Times() {}

  /** A positive duration such as {@code 30s} or {@code 1h30m}. */
  public static Duration duration(String text) {
    String amounts = text.strip().toLowerCase(Locale.ROOT);
    Duration total = Duration.ZERO;
    if (AMOUNTS.matcher(amounts).matches()) {
      for (Matcher part = AMOUNT.matcher(amounts); part.find(); ) {
        total = total.plus(Long.parseLong(part.group(1)), UNITS.get(part.group(2)));
      }
    }
    if (total.isZero()) {
      throw new IllegalArgumentException(
          "'" + text + "' is no positive duration. Write 30s, 5m, 1h30m or 1d");
    }
    return total;
  }

  /** An ISO 8601 date or time. Without an offset it is in UTC. */
  public static Instant instant(String text) {
    String problem = "'" + text + "' is no ISO 8601 time, such as 2026-01-31T09:00:00Z";
    Matcher parts = ISO.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException(problem);
    }
    try {
      String time = Objects.requireNonNullElse(parts.group(2), "00:00");
      String offset = Objects.requireNonNullElse(parts.group(3), "Z");
      return LocalDateTime.parse(parts.group(1) + "T" + time)
          .toInstant(ZoneOffset.of(offset.replace(' ', '+').toUpperCase(Locale.ROOT)));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  /** An {@link #instant}, or a {@link #duration} before now. */
  public static Instant instantOrAge(String text) {
    return AMOUNTS.matcher(text.toLowerCase(Locale.ROOT)).matches()
        ? Instant.now().minus(duration(text))
        : instant(text);
  }
}
