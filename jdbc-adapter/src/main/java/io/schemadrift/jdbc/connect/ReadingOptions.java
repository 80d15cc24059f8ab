package io.schemadrift.jdbc.connect;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The options, given as text, that say what is read of a database and for how long. */
public final class ReadingOptions {
  /** As a monitor file spells them. */
  public static final List<String> NAMES =
      List.of("timeout", "columns_only", "grants", "skip_objects");

  private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");

  private final Optional<Duration> timeout;
  private final boolean columnsOnly;
  private final boolean grants;
  private final List<ObjectKind> skipped;

  /**
   * Reads those of the options that have one of the {@link #NAMES}.
   *
   * @throws SnapshotException if a value is not valid
   */
  public ReadingOptions(Map<String, String> options) {
    timeout = Optional.ofNullable(options.get("timeout")).map(ReadingOptions::duration);
    columnsOnly = flag(options, "columns_only");
    grants = flag(options, "grants");
    skipped = kinds(options.getOrDefault("skip_objects", ""));
    if (grants && (columnsOnly || skipped.contains(ObjectKind.GRANT))) {
      throw new SnapshotException("Grants are both asked for and skipped: choose one.");
    }
  }

  public Optional<Duration> timeout() {
    return timeout;
  }

  public void applyTo(JdbcSource.Builder source) {
    timeout.ifPresent(source::timeout);
    source.skipObjects(skipped.toArray(ObjectKind[]::new));
    if (columnsOnly) {
      source.columnsOnly();
    }
    if (grants) {
      source.readGrants();
    }
  }

  private static Duration duration(String text) {
    try {
      // JDBC counts its own timeouts in seconds, so a bare number does too.
      return Durations.parse(text.strip().replaceFirst("^\\d+$", "$0s"));
    } catch (IllegalArgumentException e) {
      throw new SnapshotException(
          "The timeout '" + text + "' is no positive duration. Write 500ms, 30s, 5m or PT5M.", e);
    }
  }

  private static boolean flag(Map<String, String> options, String name) {
    String text = options.getOrDefault(name, "false");
    if (!text.strip().matches("(?i)true|false")) {
      throw new SnapshotException("The option " + name + " is true or false, not '" + text + "'.");
    }
    return Boolean.parseBoolean(text.strip());
  }

  private static List<ObjectKind> kinds(String text) {
    try {
      return SEPARATOR
          .splitAsStream(text)
          .filter(word -> !word.isEmpty())
          .map(ObjectKind::parse)
          .toList();
    } catch (IllegalArgumentException e) {
      throw new SnapshotException("The option skip_objects is not valid: " + e.getMessage(), e);
    }
  }
}
