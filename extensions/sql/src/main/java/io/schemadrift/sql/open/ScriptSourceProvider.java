package io.schemadrift.sql.open;

import io.schemadrift.jdbc.connect.ReadingOptions;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.source.SnapshotSourceProvider;
import io.schemadrift.sql.ScriptSource;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Opens scripts and their folders, with the options {@code scratch}, {@code user}, {@code password}
 * and {@code placeholder.NAME}, and {@link ReadingOptions}.
 */
public final class ScriptSourceProvider implements SnapshotSourceProvider {
  private static final String PLACEHOLDER = "placeholder.";

  /** For {@link java.util.ServiceLoader}. */
  public ScriptSourceProvider() {}

  @Override
  public Optional<SnapshotSource> open(String location, Map<String, String> options) {
    try {
      return pathOf(location).filter(ScriptSource::accepts).map(path -> open(path, options));
    } catch (IllegalArgumentException e) {
      throw new SnapshotException(String.valueOf(e.getMessage()), e);
    }
  }

  private static SnapshotSource open(Path path, Map<String, String> options) {
    Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    given.putAll(options);
    ScriptSource.Builder source = ScriptSource.builder(path);
    String user = given.remove("user");
    String password = given.remove("password");
    Optional.ofNullable(given.remove("scratch"))
        .ifPresent(scratch -> source.scratch(scratch, user, password));
    ReadingOptions reading = new ReadingOptions(given);
    ReadingOptions.NAMES.forEach(given::remove);
    reading.timeout().ifPresent(source::timeout);
    source.reading(reading::applyTo);
    given.forEach(
        (name, value) -> {
          if (!name.regionMatches(true, 0, PLACEHOLDER, 0, PLACEHOLDER.length())) {
            throw new SnapshotException(
                "SQL scripts have no option '%s'. They take scratch, user, password, %s and placeholder.NAME."
                    .formatted(
                        name.replaceFirst("(?s)[=:].*", "..."),
                        String.join(", ", ReadingOptions.NAMES)));
          }
          source.placeholder(name.substring(PLACEHOLDER.length()), value);
        });
    return source.build();
  }

  /** What does not exist may be a connection string, whose password no message may repeat. */
  private static Optional<Path> pathOf(String location) {
    try {
      Path path =
          location.startsWith("file:/")
              ? Path.of(URI.create(location.replace(" ", "%20")))
              : Path.of(location);
      return Optional.of(path)
          .filter(
              found ->
                  !location.isBlank()
                      && (Files.exists(found)
                          || !found.toString().matches("(?s).*([=@]|\\w\\w:).*")));
    } catch (IllegalArgumentException notAPath) {
      return Optional.empty();
    }
  }

  @Override
  public String description() {
    return ".sql files, dumps and folders of migrations";
  }

  /** It goes before the data files, which take any folder. */
  @Override
  public int priority() {
    return -800;
  }
}
