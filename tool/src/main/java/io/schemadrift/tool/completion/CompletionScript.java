package io.schemadrift.tool.completion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.schemadrift.tool.options.ReportTarget;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Fills the tables of {@code completion.sh} from the commands' own options.
 *
 * <p>Picocli's generator is not used, because its script offers constants in upper case, misses
 * {@code --flag=value}, and changes how zsh completes every other alias.
 */
final class CompletionScript {
  /** What the help calls a value that can be a path. Its type says less: a source is a string. */
  private static final Set<String> PATH_LABELS =
      Set.of(
          "FILE",
          "FOLDER",
          "PATH",
          "SNAPSHOT",
          "SOURCE",
          "TARGET",
          "BEFORE",
          "AFTER",
          "OLD",
          "NEW");

  private CompletionScript() {}

  static String of(CommandSpec root) throws IOException {
    try (InputStream template = CompletionScript.class.getResourceAsStream("completion.sh")) {
      return new String(Objects.requireNonNull(template).readAllBytes(), UTF_8)
          .replace("# COMMANDS\n", lines(tree(root).map(CompletionScript::commandCase)))
          .replace("# FLAGS\n", lines(tree(root).flatMap(CompletionScript::flagCases)));
    }
  }

  private static Stream<CommandSpec> tree(CommandSpec command) {
    return Stream.concat(
        Stream.of(command),
        command.subcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .flatMap(CompletionScript::tree));
  }

  private static String commandCase(CommandSpec command) {
    return "'%s') commands=(%s) flags=(%s) operand=%s ;;"
        .formatted(
            command.qualifiedName(),
            String.join(" ", command.subcommands().keySet()),
            visibleOptions(command).map(OptionSpec::longestName).sorted().collect(joining(" ")),
            command.positionalParameters().stream().anyMatch(CompletionScript::isPath)
                ? "file"
                : "other");
  }

  private static Stream<String> flagCases(CommandSpec command) {
    return visibleOptions(command)
        .filter(option -> option.arity().min() > 0)
        .map(
            option ->
                Arrays.stream(option.names())
                        .map(name -> "'" + command.qualifiedName() + " " + name + "'")
                        .collect(joining(" | "))
                    + ") "
                    + valueOf(option)
                    + " ;;");
  }

  private static String valueOf(OptionSpec option) {
    Class<?> type = option.auxiliaryTypes()[0];
    if (type.equals(ReportTarget.class)) {
      return "kind=pair choices=(" + constants(ReportTarget.Kind.class, "=") + ")";
    }
    if (type.isEnum()) {
      String kind = option.splitRegex().isEmpty() ? "choice" : "list";
      return "kind=" + kind + " choices=(" + constants(type, "") + ")";
    }
    return isPath(option) ? "kind=file" : "kind=other";
  }

  private static String constants(Class<?> type, String suffix) {
    return Arrays.stream(type.getEnumConstants())
        .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT) + suffix)
        .collect(joining(" "));
  }

  private static Stream<OptionSpec> visibleOptions(CommandSpec command) {
    return command.options().stream().filter(option -> !option.hidden());
  }

  private static boolean isPath(ArgSpec argument) {
    return PATH_LABELS.contains(argument.paramLabel());
  }

  private static String lines(Stream<String> cases) {
    return cases.map(line -> "    " + line + "\n").collect(joining());
  }
}
