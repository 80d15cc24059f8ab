package io.schemadrift.tool.connect;

import io.schemadrift.files.FileSource;
import io.schemadrift.tool.text.ToolException;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads what users type for a source as a location, which is a URL, a path or a glob. */
final class Locations {
  private static final Pattern URL = Pattern.compile("(?is)jdbc:.*|[a-z][a-z0-9+.-]+:/.*");

  private Locations() {}

  /** The argument itself, or the value of the environment variable that it names. */
  static String of(String argument, Environment environment) {
    if (argument.isBlank()) {
      throw new ToolException("A source is empty. Is a shell variable unset?");
    }
    if (!Environment.isName(argument) || Files.exists(Path.of(argument))) {
      return argument.strip();
    }
    if (environment.get(argument).isEmpty()) {
      throw new ToolException(argument + " is no file, URL or environment variable");
    }
    return inVariable(argument, environment);
  }

  /** A variable may hold anything, so its value is not repeated. */
  static String inVariable(String name, Environment environment) {
    String value = environment.resolve(name);
    if (!isUrl(value)
        && !new File(value).exists()
        && FileSource.locate(value, Path.of("")).isEmpty()) {
      throw new ToolException(
          "The environment variable "
              + name
              + " must hold a URL, such as postgres://user@host/database, or the path of a file that exists");
    }
    return value;
  }

  private static boolean isUrl(String location) {
    return URL.matcher(location).matches();
  }

  /** Whether it is a path, a glob or a {@code file:} URL. */
  static boolean isLocal(String location) {
    return !isUrl(location) || location.startsWith("file:");
  }

  static Path fileAt(String location, Path folder) {
    return isUrl(location)
        ? Path.of(URI.create(location.replace(" ", "%20")))
        : folder.resolve(location);
  }
}
