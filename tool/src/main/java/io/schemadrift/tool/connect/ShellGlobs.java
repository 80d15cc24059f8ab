package io.schemadrift.tool.connect;

import static io.schemadrift.tool.connect.PathGlobs.nameAt;

import io.schemadrift.files.FileSource;
import io.schemadrift.tool.text.ToolException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns the paths that a shell made of a glob back into one, so that quoting it changes nothing.
 */
public final class ShellGlobs {
  private static final String QUOTE_IT = "Put a glob in quotes, as in 'orders/*.parquet'";

  private ShellGlobs() {}

  /** The one source that the arguments in this role stand for. */
  public static String one(String role, List<String> arguments) {
    return arguments.size() == 1
        ? arguments.get(0)
        : globOf(arguments)
            .orElseThrow(
                () ->
                    new ToolException(
                        "%s is one source, but %d were given. %s"
                            .formatted(role, arguments.size(), QUOTE_IT)));
  }

  /** The two sources that a command's first argument and the rest stand for. */
  public static List<String> two(String first, String second, String head, List<String> rest) {
    List<String> arguments = Stream.concat(Stream.of(head), rest.stream()).toList();
    int count = arguments.size();
    int split;
    if (count == 2 || !isData(arguments.get(0))) {
      split = 1;
    } else if (!isData(arguments.get(count - 1))) {
      split = count - 1;
    } else {
      split =
          whereTheFolderChanges(arguments)
              .orElseThrow(
                  () ->
                      new ToolException(
                          "Cannot tell which of the %d sources are %s and which are %s. %s"
                              .formatted(count, first, second, QUOTE_IT)));
    }
    return List.of(
        one(first, arguments.subList(0, split)), one(second, arguments.subList(split, count)));
  }

  /** Refuses a flag that took the first path of a glob, and left the others to the command. */
  public static void requireWhole(String flag, String value, List<String> commandLine) {
    int next = commandLine.indexOf(flag) + 2;
    if (next > 1
        && next < commandLine.size()
        && isData(value)
        && globOf(List.of(value, commandLine.get(next))).isPresent()) {
      throw new ToolException(flag + " takes one source, but more follow it. " + QUOTE_IT);
    }
  }

  /** The glob of arguments that are files or partitions of one table, and not whole sources. */
  public static Optional<String> ofOneTable(List<String> arguments) {
    boolean parts =
        arguments.stream()
            .map(File::new)
            .allMatch(file -> file.isFile() || file.getName().matches("(?s)_.*|.+=.*"));
    return parts && isData(arguments.get(0)) && isData(arguments.get(arguments.size() - 1))
        ? globOf(arguments)
        : Optional.empty();
  }

  /** A writer's marks, such as {@code _SUCCESS}, come with the files around them. */
  private static boolean isData(String argument) {
    File file = new File(argument);
    return file.exists()
        && ((file.getName().startsWith("_") && file.length() == 0)
            || FileSource.accepts(file.toPath()));
  }

  /** The end of the first side, if the paths lie in just two places, one after the other. */
  private static Optional<Integer> whereTheFolderChanges(List<String> arguments) {
    List<Path> paths =
        arguments.stream()
            .map(each -> new File(each).getAbsoluteFile().toPath().normalize())
            .toList();
    int depth = PathGlobs.sharedDepth(paths);
    List<Integer> changes =
        IntStream.range(1, paths.size())
            .filter(i -> !nameAt(paths.get(i - 1), depth).equals(nameAt(paths.get(i), depth)))
            .boxed()
            .toList();
    return changes.stream().filter(only -> changes.size() == 1).findFirst();
  }

  /** The glob of arguments that all exist, and of which some are data. */
  private static Optional<String> globOf(List<String> arguments) {
    if (!arguments.stream().allMatch(each -> new File(each).exists())
        || arguments.stream().noneMatch(ShellGlobs::isData)) {
      return Optional.empty();
    }
    return PathGlobs.matchingOnly(
        arguments.stream().map(each -> Path.of(".").resolve(each)).toList());
  }
}
