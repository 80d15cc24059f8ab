package io.schemadrift.sql.migrate;

import io.schemadrift.sql.text.SqlFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One script, as far as it runs forwards.
 *
 * @param name what messages call it
 */
public record MigrationScript(String name, String text) {
  private static final Pattern UNDO =
      Pattern.compile(
          "U\\d[\\d._]*(__.*)?\\.sql|(?i)(.*\\.)?(down|undo|rollback)(\\.[^.]*)?\\.sql");

  /** Flyway's versioned scripts. A baseline only restates those before it. */
  private static final Pattern VERSIONED =
      Pattern.compile("[Vv](\\d+(?:[._]\\d+)*+)(__.*|\\.(?i:sql))");

  private static final Pattern BASELINE = Pattern.compile("B\\d[\\d._]*__.*");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** How dbmate, goose, sql-migrate, MyBatis and Play start the part that undoes a script. */
  private static final Pattern DOWN_PART =
      Pattern.compile(
          "(?im)^(--|#)[ \\t-]*+(migrate:down|\\+goose down|\\+migrate down|//\\s?@undo|!downs)\\b");

  public MigrationScript {
    Matcher down = DOWN_PART.matcher(Objects.requireNonNull(text, "script"));
    text = down.find() ? text.substring(0, down.start()) : text;
  }

  /** The file itself, or a folder's scripts in the order in which they run. */
  public static List<MigrationScript> in(Path path) {
    List<MigrationScript> scripts =
        SqlFiles.in(path).stream()
            .filter(file -> file.equals(path) || runsForwards(file.getFileName().toString()))
            .map(file -> Map.entry(rank(path.relativize(file)), file))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .map(file -> new MigrationScript(file.toString(), SqlFiles.read(file)))
            .toList();
    if (scripts.isEmpty()) {
      throw new IllegalArgumentException(path + " holds no .sql script that runs forwards");
    }
    return scripts;
  }

  private static boolean runsForwards(String name) {
    return !UNDO.matcher(name).matches() && !BASELINE.matcher(name).matches();
  }

  /** Flyway's versions come first, whatever their folders, and its repeatable scripts last. */
  private static String rank(Path file) {
    String name = file.getFileName().toString();
    Matcher versioned = VERSIONED.matcher(name);
    if (versioned.matches()) {
      return "1" + padded(versioned.group(1).replace('_', '.'));
    }
    // A name ends before any name that goes on: 1/ before 1.1/, and 1.sql before 1.1.sql.
    String path = file.toString().replace(File.separatorChar, '\0').replaceFirst("(?i)\\.sql$", "");
    return (name.startsWith("R__") ? "3" : "2") + padded(path.replaceAll("(?<=\\d)_(?!\\d)", "\0"));
  }

  /** Text that sorts its numbers by their values. */
  private static String padded(String text) {
    return NUMBER
        .matcher(text)
        .replaceAll(n -> "0".repeat(Math.max(0, 32 - n.group().length())) + n.group());
  }
}
