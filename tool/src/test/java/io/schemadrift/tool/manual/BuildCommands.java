package io.schemadrift.tool.manual;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks commands that build, test or measure this project, which the build cannot run inside
 * itself. A command either stands in a script, or calls Maven or a script and names only what
 * exists.
 */
final class BuildCommands {
  private static final String SCRIPTS =
      Repository.text("\\.ci/run|scripts/.*(/[\\w-]+|\\.sh)|scripts/[\\w-]+");
  private static final String POMS = Repository.text("(.*/)?pom\\.xml");
  private static final Pattern CALL =
      Pattern.compile("export \\w+=.*|(\\w+=(\"[^\"]*\"|\\S*) )*(mvn |scripts/|\\.ci/).*");

  /** A kind of name in a command, and how to tell that one exists. */
  private record Name(String kind, String regex, Predicate<String> exists) {
    Stream<String> missingIn(String command) {
      return Pattern.compile("(?<!\\S)" + regex)
          .matcher(command)
          .results()
          .flatMap(found -> Stream.of(found.group(1).split(",", -1)))
          .filter(exists.negate())
          .map(name -> "there is no " + kind + " " + name);
    }
  }

  private static final List<Name> NAMES =
      List.of(
          new Name("script", "((?:scripts|\\.ci)/\\S+)", BuildCommands::isFile),
          new Name("variable", "([A-Z_]+)=", name -> SCRIPTS.contains(name) || isInCode(name)),
          new Name("profile", "-P(\\S+)", BuildCommands::isId),
          new Name("module", "-pl (\\S+)", module -> isFile(module + "/pom.xml")),
          new Name("execution", "exec:\\w+@(\\S+)", BuildCommands::isId),
          new Name("plugin", "([a-z]+):[a-z]", BuildCommands::isPlugin),
          new Name("test", "-Dtest='?([\\w*,]+)", BuildCommands::isClass),
          new Name("benchmark", "-Dbenchmark=(\\S+)", BuildCommands::isClass));

  private BuildCommands() {}

  static Stream<String> faults(String block) {
    return block
        .replace("\\\n", " ")
        .lines()
        .map(line -> line.replaceFirst("(^| )#.*", "").replaceAll(" +", " ").strip())
        .filter(command -> !SCRIPTS.contains(command))
        .flatMap(
            command ->
                CALL.matcher(command).matches()
                    ? NAMES.stream().flatMap(name -> name.missingIn(command))
                    : Stream.of("no script runs this, so make it a transcript: " + command));
  }

  private static boolean isFile(String path) {
    return !Repository.files(Pattern.quote(path)).isEmpty();
  }

  private static boolean isId(String id) {
    return POMS.contains("<id>" + id + "</id>");
  }

  private static boolean isPlugin(String prefix) {
    return POMS.contains(prefix + "-maven") || SCRIPTS.contains(" " + prefix + ":");
  }

  private static boolean isClass(String name) {
    return !Repository.files(".*/" + name.replace('.', '/').replace("*", "\\w*") + "\\.java")
        .isEmpty();
  }

  private static boolean isInCode(String variable) {
    return Repository.text(".*\\.java").contains('"' + variable + '"');
  }
}
