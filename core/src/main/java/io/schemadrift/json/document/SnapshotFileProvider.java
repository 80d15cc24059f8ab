package io.schemadrift.json.document;

import io.schemadrift.json.SnapshotFile;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.source.SnapshotSourceProvider;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Opens a path that exists or ends in {@code .json}, or a {@code file:} URI, as a snapshot. */
public final class SnapshotFileProvider implements SnapshotSourceProvider {
  /** A URL or a connection string, which may hold a password. One letter is a Windows drive. */
  private static final Pattern NOT_A_PATH = Pattern.compile("^[A-Za-z][\\w+.-]+:|[=@]");

  @Override
  public Optional<SnapshotSource> open(String location, Map<String, String> options) {
    return pathOf(location).map(SnapshotFile::of);
  }

  private static Optional<Path> pathOf(String location) {
    String lower = location.toLowerCase(Locale.ROOT);
    try {
      if (lower.startsWith("file:/")) {
        return Optional.of(Path.of(URI.create(location.replace(" ", "%20"))));
      }
      Path path = Path.of(location);
      boolean named = lower.endsWith(".json") && !NOT_A_PATH.matcher(location).find();
      return named || (!location.isEmpty() && Files.exists(path))
          ? Optional.of(path)
          : Optional.empty();
    } catch (IllegalArgumentException notAPath) {
      return Optional.empty();
    }
  }

  @Override
  public String description() {
    return "the path of a snapshot file";
  }

  /** It takes any file that exists, so providers of particular files come first. */
  @Override
  public int priority() {
    return -1000;
  }
}
