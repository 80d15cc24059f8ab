package io.schemadrift.tool.manual;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The project's own files, without what a build or an editor leaves among them. */
final class Repository {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final List<Path> FILES = below(ROOT.toFile()).sorted().toList();

  private Repository() {}

  private static Stream<Path> below(File folder) {
    return Stream.of(folder.listFiles())
        .filter(file -> !file.getName().matches("target|node_modules|\\.(?!ci$).*"))
        .flatMap(file -> file.isDirectory() ? below(file) : Stream.of(file.toPath()));
  }

  /** The files whose path from the root matches a regular expression. */
  static List<Path> files(String regex) {
    return FILES.stream().filter(file -> name(file).matches(regex)).toList();
  }

  /** The text of all those files. */
  static String text(String regex) {
    return files(regex).stream().map(Repository::read).collect(joining("\n"));
  }

  static String name(Path file) {
    return ROOT.relativize(file).toString().replace(File.separatorChar, '/');
  }

  static String read(Path file) {
    try {
      return Files.readString(file).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
