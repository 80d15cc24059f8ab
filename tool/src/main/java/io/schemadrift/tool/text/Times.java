package io.schemadrift.tool.text;

import io.schemadrift.text.Durations;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Reads points in time. Bad text gives an {@link IllegalArgumentException}. */
public final class Times {
  /** None of the JDK's ready-made formats leaves both the time and the offset optional. */
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendValue(ChronoField.YEAR, 4)
          .appendPattern("-MM-dd['T'")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXX][X]]")
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  /** An ISO 8601 date or time. Without an offset it is in UTC. */
  public static Instant iso(String text) {
    try {
      // A space may stand for the T, and a query string turns the plus of an offset into one.
      return ISO.parse(
          text.strip().replaceFirst("(?<=^.{10}) ", "T").replace(' ', '+'), Instant::from);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is no ISO 8601 time, such as 2026-01-31T09:00:00Z", e);
    }
  }

  /** An {@link #iso} time, or a duration before now. */
  public static Instant isoOrAge(String text) {
    return text.matches("(?i)(\\d+ ?[a-z]|PT?\\d).*")
        ? Instant.now().minus(Durations.parse(text))
        : iso(text);
  }
}
