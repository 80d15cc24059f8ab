package io.schemadrift.jdbc.connect;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.source.SnapshotSourceProvider;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Opens {@code jdbc:} URLs, with {@code user}, {@code password} and {@link ReadingOptions}. */
public final class JdbcUrlProvider implements SnapshotSourceProvider {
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
      if (!name.matches("user|password") && !ReadingOptions.NAMES.contains(name)) {
        throw new SnapshotException(
            "A JDBC source has no option '"
                + name.replaceFirst("(?s)[=:].*", "...")
                + "'. It takes user, password, "
                + String.join(", ", ReadingOptions.NAMES)
                + ". Put the driver's settings in the URL.");
      }
    }
    JdbcSource.Builder source =
        JdbcSource.builder("jdbc:" + url.substring(5), given.get("user"), given.get("password"));
    new ReadingOptions(given).applyTo(source);
    return Optional.of(source.build());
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
