package io.schemadrift.jdbc.follow;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.api.Interval;
import org.h2.api.IntervalQualifier;
import org.h2.util.IntervalUtils;

/** Reads the positive intervals that PostgreSQL, DuckDB and H2 print. */
final class Intervals {
  private static final Pattern PRINTED =
      Pattern.compile(
          "(?:(\\d+) years? ?)?(?:(\\d+) mon\\w* ?)?(?:(\\d+) days? ?)?(?:(\\d+):(\\d+):([\\d.]+))?");

  private static final int SECONDS_A_DAY = 86_400;

  private Intervals() {}

  /** One text for each interval, which PostgreSQL and DuckDB both accept. */
  static String plain(String text) {
    if (text.startsWith("INTERVAL")) {
      Interval span =
          IntervalUtils.parseFormattedInterval(IntervalQualifier.DAY, text).getInterval();
      // H2's day has 24 hours, whichever unit a column counts in.
      long seconds =
          ((span.getDays() * 24 + span.getHours()) * 60 + span.getMinutes()) * 60
              + span.getSeconds();
      return plain(
          "%d years %d mons %d days 0:0:%d.%09d"
              .formatted(
                  span.getYears(),
                  span.getMonths(),
                  seconds / SECONDS_A_DAY,
                  seconds % SECONDS_A_DAY,
                  span.getNanosOfSecond()));
    }
    Matcher parts = PRINTED.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(text);
    }
    BigDecimal seconds =
        new BigDecimal(parts.group(6) == null ? "0" : parts.group(6))
            .add(BigDecimal.valueOf(number(parts, 4) * 3600 + number(parts, 5) * 60));
    return "%d months %d days %s seconds"
        .formatted(
            number(parts, 1) * 12 + number(parts, 2),
            number(parts, 3),
            seconds.stripTrailingZeros().toPlainString());
  }

  private static long number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
  }
}
