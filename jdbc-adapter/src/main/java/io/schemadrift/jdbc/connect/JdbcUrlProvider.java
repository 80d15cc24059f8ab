package io.schemadrift.jdbc.connect;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.source.SnapshotSourceProvider;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Opens {@code jdbc:} URLs, with the options {@code user}, {@code password} and {@code timeout}.
 */
public final class JdbcUrlProvider implements SnapshotSourceProvider {
  private static final List<String> OPTIONS = List.of("user", "password", "timeout");
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|)");

  /** For {@link java.util.ServiceLoader}. */
  public JdbcUrlProvider() {}

  @Override
  public Optional<SnapshotSource> open(String location, Map<String, String> options) {
    String url = location.strip();
    if (!url.regionMatches(true, 0, "jdbc:", 0, 5)) {
      return Optional.empty();
    }
    Map<String, String> given = new TreeMap<>();
    options.forEach((name, value) -> given.put(name.toLowerCase(Locale.ROOT), value));
    for (String name : given.keySet()) {
      if (!OPTIONS.contains(name)) {
        throw new SnapshotException(
            "A JDBC source has no option '"
                + name.replaceFirst("(?s)[=:].*", "...")
                + "'. It takes user, password and timeout; put the driver's settings in the URL.");
      }
    }
    JdbcSource.Builder source =
        JdbcSource.builder("jdbc:" + url.substring(5), given.get("user"), given.get("password"));
    String timeout = given.get("timeout");
    if (timeout != null) {
      try {
        source.timeout(duration(timeout.strip().toLowerCase(Locale.ROOT)));
      } catch (DateTimeParseException | IllegalArgumentException e) {
        throw new SnapshotException(
            "The timeout '" + timeout + "' is no positive duration. Write 500ms, 30s, 5m or PT5M.",
            e);
      }
    }
    return Optional.of(source.build());
  }

  private static Duration duration(String text) {
    Matcher amount = AMOUNT.matcher(text);
    if (!amount.matches()) {
      return Duration.parse(text);
    }
    long count = Long.parseLong(amount.group(1));
    return switch (amount.group(2)) {
      case "ms" -> Duration.ofMillis(count);
      case "m" -> Duration.ofMinutes(count);
      case "h" -> Duration.ofHours(count);
      default -> Duration.ofSeconds(count);
    };
  }

  @Override
  public String description() {
    return "JDBC URLs (jdbc:...)";
  }

  @Override
  public int priority() {
    return -10;
  }
}
