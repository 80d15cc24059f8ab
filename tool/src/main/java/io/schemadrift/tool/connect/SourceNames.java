package io.schemadrift.tool.connect;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a source may be called in a result, which is not masked as messages are. */
public final class SourceNames {
  private static final Pattern SERVER =
      Pattern.compile("jdbc:(?:postgresql|mysql|mariadb)://([\\w.:,\\[\\]-]*/[^?;=@]*)(?:\\?.*)?");
  private static final Pattern OTHER = Pattern.compile("jdbc:([^?;=@]*)(?:[?;][^@]*)?");

  /** The databases of one Snowflake account differ only in a setting. */
  private static final Pattern SNOWFLAKE_DATABASE =
      Pattern.compile("(?i)^(jdbc:snowflake://[^/?]*)/?\\?(?:.*&)?(?:db|database)=([^&]*).*");

  private SourceNames() {}

  /**
   * A file or a variable as it was typed, and a URL without its account and its settings. Empty for
   * a URL of such a form that a password could be anywhere in it.
   */
  public static Optional<String> of(String argument) {
    String source = argument.strip();
    if (Locations.isLocal(source)) {
      return Optional.of(source);
    }
    return Database.parse(source, Path.of("")).stream()
        .map(database -> SNOWFLAKE_DATABASE.matcher(database.url()).replaceFirst("$1/$2"))
        .flatMap(url -> Stream.of(SERVER, OTHER).map(form -> form.matcher(url)))
        .filter(Matcher::matches)
        .map(address -> address.group(1))
        .findFirst();
  }
}
