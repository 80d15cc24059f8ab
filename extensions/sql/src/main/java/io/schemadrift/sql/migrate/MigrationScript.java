package io.schemadrift.sql.migrate;

import io.schemadrift.sql.text.SqlFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One script, as far as it runs forwards. Its lines keep their numbers.
 *
 * @param name what messages call it
 */
public record MigrationScript(String name, String text) {
  /** How dbmate, goose, sql-migrate, MyBatis and Play start the part that undoes a script. */
  private static final Pattern DOWN_PART =
      Pattern.compile(
          "(?im)^\\uFEFF?[ \\t]*+(--|#)[ \\t-]*+(migrate:down|\\+goose down|\\+migrate down|//\\s?@undo|!downs)\\b");

  private static final Pattern UP_PART =
      Pattern.compile("(?im)^(--|#)[ \\t-]*+(migrate:up|\\+goose up|\\+migrate up|!ups)\\b");

  public MigrationScript {
    text = withoutDownParts(Objects.requireNonNull(text, "script"));
  }

  private static String withoutDownParts(String text) {
    Matcher down = DOWN_PART.matcher(text);
    Matcher up = UP_PART.matcher(text);
    StringBuilder forwards = new StringBuilder();
    int at = 0;
    while (down.find(at)) {
      forwards.append(text, at, down.start());
      if (!up.find(down.end())) {
        return forwards.toString();
      }
      at = up.start();
      forwards.append(text.substring(down.start(), at).replaceAll("[^\r\n]+", ""));
    }
    return at == 0 ? text : forwards.append(text, at, text.length()).toString();
  }

  /** The file itself, or a folder's scripts in the order in which they run. */
  public static List<MigrationScript> in(Path path) {
    return MigrationOrder.history(path).stream()
        .map(file -> new MigrationScript(file.toString(), SqlFiles.read(file)))
        .toList();
  }
}
