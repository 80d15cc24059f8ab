package io.schemadrift.sql.migrate;

import io.schemadrift.sql.text.SqlFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which scripts of a folder run, and in which order. */
public final class MigrationOrder {
  private static final Pattern UNDO =
      Pattern.compile(
          "U\\d[\\d._]*(__.*)?\\.sql|(?i)(.*\\.)?(down|undo|rollback)(\\.[^.]*)?\\.sql");
  private static final Pattern UNDO_FOLDER = Pattern.compile("(?i)down|undo|rollbacks?|revert");

  /** Flyway's versioned scripts, and its baselines, which restate those before them. */
  private static final Pattern VERSIONED =
      Pattern.compile("(?:[Vv]|B(?=[\\d._]*__))(\\d+(?:[._]\\d+)*+)(__.*|\\.(?i:sql))");

  private static final Pattern CALLBACK =
      Pattern.compile("((?:before|after)[A-Z][A-Za-z]*|createSchema)(__.*)?\\.sql");
  private static final Pattern ROWS = Pattern.compile("(?i)(data|seeds?|import)([-_].*)?\\.sql");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private MigrationOrder() {}

  /** The file itself, or every step that a folder's scripts have taken. */
  static List<Path> history(Path path) {
    return required(
        forwards(path).stream().filter(f -> f.equals(path) || !isBaseline(f)).toList(), path);
  }

  /**
   * The file itself, or the scripts that a folder's tool would run on an empty database.
   *
   * @param misnamed is told of each file that Flyway would pass over
   */
  public static List<Path> fromScratch(Path path, Consumer<Path> misnamed) {
    List<Path> all = required(forwards(path), path);
    if (!Files.isDirectory(path) || all.stream().noneMatch(MigrationOrder::isFlyways)) {
      return all;
    }
    List<Path> run = new ArrayList<>(callbacks(all, "afterConnect", "beforeMigrate"));
    List<Path> versioned = versioned(all);
    List<Path> repeatable = all.stream().filter(MigrationOrder::isRepeatable).toList();
    List<Path> beforeEach = callbacks(all, "beforeEachMigrate");
    List<Path> afterEach = callbacks(all, "afterEachMigrate");
    Consumer<Path> migrate =
        file -> {
          run.addAll(beforeEach);
          run.add(file);
          run.addAll(afterEach);
        };
    versioned.forEach(migrate);
    run.addAll(callbacks(all, "afterVersioned", "beforeRepeatables"));
    repeatable.forEach(migrate);
    run.addAll(callbacks(all, "afterMigrateApplied", "afterMigrate"));
    all.stream()
        .filter(file -> version(file).isEmpty() && !isRepeatable(file))
        .filter(file -> !CALLBACK.matcher(name(file)).matches())
        .forEach(misnamed);
    return run;
  }

  /** The latest baseline, if there is one, and the versions after it. */
  private static List<Path> versioned(List<Path> all) {
    List<Path> baselines = all.stream().filter(MigrationOrder::isBaseline).toList();
    List<Path> run =
        new ArrayList<>(baselines.subList(Math.max(0, baselines.size() - 1), baselines.size()));
    String start = run.isEmpty() ? "" : version(run.get(0));
    for (Path file : all) {
      if (version(file).compareTo(start) > 0) {
        if (!run.isEmpty() && version(run.get(run.size() - 1)).equals(version(file))) {
          throw new IllegalArgumentException(
              "%s and %s have the same version. If each engine has a folder of its own, give that one"
                  .formatted(run.get(run.size() - 1), file));
        }
        run.add(file);
      }
    }
    return run;
  }

  private static List<Path> callbacks(List<Path> all, String... events) {
    List<Path> found = new ArrayList<>();
    for (String event : events) {
      all.stream().filter(file -> name(file).matches(event + "(__.*)?\\.sql")).forEach(found::add);
    }
    return found;
  }

  private static List<Path> forwards(Path path) {
    return SqlFiles.in(path).stream()
        .filter(file -> file.equals(path) || runsForwards(path, file))
        .map(file -> Map.entry(rank(path.relativize(file)), file))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static List<Path> required(List<Path> scripts, Path path) {
    if (scripts.isEmpty()) {
      throw new IllegalArgumentException(path + " holds no .sql script that runs forwards");
    }
    return scripts;
  }

  private static boolean runsForwards(Path folder, Path file) {
    for (Path part : folder.relativize(file)) {
      if (part.toString().startsWith(".") || UNDO_FOLDER.matcher(part.toString()).matches()) {
        return false;
      }
    }
    // 7_scale_down.sql undoes nothing, unless there is a 7_scale_up.sql.
    String twin = name(file).replaceFirst("(?<=[-_])down(?=\\.sql$)", "up");
    return !UNDO.matcher(name(file)).matches()
        && (twin.equals(name(file)) || !Files.exists(file.resolveSibling(twin)));
  }

  private static boolean isFlyways(Path file) {
    return !version(file).isEmpty() && name(file).contains("__");
  }

  private static boolean isBaseline(Path file) {
    return name(file).startsWith("B") && !version(file).isEmpty();
  }

  private static boolean isRepeatable(Path file) {
    return name(file).startsWith("R__");
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  /** Flyway's version in a form that sorts, or the empty text. 1.0 is 1. */
  private static String version(Path file) {
    Matcher versioned = VERSIONED.matcher(name(file));
    return versioned.matches()
        ? padded(versioned.group(1).replace('_', '.').replaceFirst("(\\.0+)+$", ""))
        : "";
  }

  /** Flyway's versions come first and its repeatable scripts last, whatever their folders. */
  private static String rank(Path file) {
    if (!version(file).isEmpty()) {
      return "1" + version(file);
    } else if (isRepeatable(file)) {
      return "4" + name(file).replaceFirst("(?i)\\.sql$", "").replace('_', ' ');
    }
    // A name ends before any name that goes on: 1/ before 1.1/, and 1.sql before 1.1.sql.
    String path = file.toString().replace(File.separatorChar, '\0').replaceFirst("(?i)\\.sql$", "");
    // Spring runs data.sql after schema.sql.
    return (ROWS.matcher(file.toString()).matches() ? "3" : "2")
        + padded(path.replaceAll("(?<=\\d)_(?!\\d)", "\0"));
  }

  /** Text that sorts its numbers by their values. */
  private static String padded(String text) {
    return NUMBER
        .matcher(text)
        .replaceAll(n -> "0".repeat(Math.max(0, 32 - n.group().length())) + n.group());
  }
}
