package io.schemadrift.tool.notify;

import io.schemadrift.monitor.DeliveryException;
import java.math.BigInteger;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Reads what a status other than 2xx asks for. Only a fault of the one message sets it aside. A
 * fault of the URL would meet every later message too, so all of them wait until it is mended.
 */
final class Rejections {
  /** A receiver's slip must not silence a monitor for days. */
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  /** Slack's words for a fault of the URL, some of which come with the status 400. */
  private static final Set<String> OF_THE_URL =
      Set.of(
          "action_prohibited",
          "channel_is_archived",
          "channel_not_found",
          "invalid_token",
          "no_active_hooks",
          "no_service",
          "no_service_id",
          "no_team",
          "team_disabled",
          "user_not_found");

  /** HTTP's date, and its two older forms. */
  private static final List<DateTimeFormatter> DATES =
      List.of(
          DateTimeFormatter.RFC_1123_DATE_TIME,
          DateTimeFormatter.ofPattern("EEEE, dd-MMM-yy HH:mm:ss 'GMT'", Locale.US)
              .withZone(ZoneOffset.UTC),
          DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss yyyy", Locale.US)
              .withZone(ZoneOffset.UTC));

  private Rejections() {}

  static DeliveryException of(
      int status, HttpHeaders headers, String body, String reason, Instant now) {
    Optional<Duration> pause = pause(headers, now);
    boolean ofTheMessage =
        switch (status) {
          case 400, 422 -> !OF_THE_URL.contains(body.strip());
          // With a time to come back, HTTP says that these will pass.
          case 409, 413 -> pause.isEmpty();
          default -> false;
        };
    if (!ofTheMessage) {
      return DeliveryException.retryAfter(pause.orElse(Duration.ZERO), reason);
    }
    return status == 413 ? DeliveryException.tooLarge(reason) : DeliveryException.refused(reason);
  }

  private static Optional<Duration> pause(HttpHeaders headers, Instant now) {
    String value = headers.firstValue("Retry-After").orElse("").strip();
    if (value.matches("[0-9]+")) {
      BigInteger longest = BigInteger.valueOf(LONGEST_PAUSE.toSeconds());
      return Optional.of(Duration.ofSeconds(new BigInteger(value).min(longest).longValue()));
    }
    // The date is by the receiver's clock, which may differ from ours.
    Instant sent = headers.firstValue("Date").flatMap(Rejections::date).orElse(now);
    return date(value)
        .map(until -> until.isAfter(sent) ? Duration.between(sent, until) : Duration.ZERO)
        .map(pause -> pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE);
  }

  private static Optional<Instant> date(String text) {
    for (DateTimeFormatter form : DATES) {
      try {
        return Optional.of(form.parse(text, Instant::from));
      } catch (DateTimeParseException ignored) {
        // It may be in the next form.
      }
    }
    return Optional.empty();
  }
}
