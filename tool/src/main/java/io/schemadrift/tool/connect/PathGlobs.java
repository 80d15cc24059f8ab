package io.schemadrift.tool.connect;

import io.schemadrift.tool.text.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the glob that stands for a list of paths. */
final class PathGlobs {
  /** A glob for the names at one depth, and the same as a test. */
  private record Step(String glob, Predicate<String> matches) {}

  private PathGlobs() {}

  /** A glob that matches these paths and no others, if there is one. */
  static Optional<String> matchingOnly(List<Path> paths) {
    if (Set.copyOf(paths).size() < paths.size()) {
      return Optional.empty();
    }
    // A list of thousands of names is slow to match, and too long for a message.
    return globOf(paths, PathGlobs::withStar).or(() -> globOf(paths, PathGlobs::asList));
  }

  private static Optional<String> globOf(List<Path> paths, Function<List<String>, Step> stepOf) {
    Path top = paths.get(0);
    int shared = sharedDepth(paths);
    List<Step> steps = new ArrayList<>();
    while (top != null && top.getNameCount() > shared) {
      int depth = top.getNameCount() - 1;
      steps.add(
          0, stepOf.apply(paths.stream().map(path -> nameAt(path, depth)).distinct().toList()));
      top = top.getParent();
    }
    if (top == null) {
      return Optional.empty();
    }
    List<Path> found = List.of(top);
    for (Step step : steps) {
      found = found.stream().flatMap(folder -> entries(folder, step).stream()).toList();
    }
    String glob = steps.stream().map(Step::glob).collect(Collectors.joining("/", top + "/", ""));
    return Set.copyOf(found).equals(Set.copyOf(paths)) ? Optional.of(glob) : Optional.empty();
  }

  private static List<Path> entries(Path folder, Step step) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(each -> step.matches().test(String.valueOf(each.getFileName())))
          .toList();
    } catch (IOException e) {
      throw new ToolException("Cannot list " + folder + ": " + e, e);
    }
  }

  private static Step withStar(List<String> names) {
    if (names.size() == 1) {
      return asList(names);
    }
    String first = names.get(0);
    int dot = first.lastIndexOf('.');
    String start =
        sharedOrNone(first.substring(0, first.indexOf('=') + 1), names, String::startsWith);
    String end = sharedOrNone(dot < 0 ? "" : first.substring(dot), names, String::endsWith);
    return new Step(
        literal(start) + "*" + literal(end),
        name ->
            !name.startsWith(".")
                && name.startsWith(start)
                && name.substring(start.length()).endsWith(end));
  }

  private static String sharedOrNone(
      String part, List<String> names, BiPredicate<String, String> has) {
    return names.stream().allMatch(name -> has.test(name, part)) ? part : "";
  }

  private static Step asList(List<String> names) {
    String list = names.stream().map(PathGlobs::literal).collect(Collectors.joining(","));
    return new Step(names.size() == 1 ? list : "{" + list + "}", Set.copyOf(names)::contains);
  }

  private static String literal(String name) {
    return name.replaceAll("[*?\\[{},]", "[$0]");
  }

  /** How many names all the paths start with. */
  static int sharedDepth(List<Path> paths) {
    Path first = paths.get(0);
    return IntStream.range(0, first.getNameCount())
        .filter(i -> paths.stream().anyMatch(path -> !nameAt(path, i).equals(nameAt(first, i))))
        .findFirst()
        .orElse(first.getNameCount());
  }

  static String nameAt(Path path, int depth) {
    return depth < path.getNameCount() ? path.getName(depth).toString() : "";
  }
}
