package io.schemadrift.tool.manual;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command of a transcript, with its stdout and stderr. */
record Command(String input, String output) {
  /** A command ends with the first line break that is neither quoted nor escaped. */
  private static final Pattern INPUT =
      Pattern.compile(
          """
          (?mx) ^\\$\\x20 (
            (?: [^'"\\\\\\n\\#]++ | \\\\[\\s\\S]
              | '[^']*+' | "(?:[^"\\\\]++|\\\\[\\s\\S])*+"
              | (?<=\\x20)\\#.*+ | \\#
            )*+ ) \\n
          """);

  private static final Pattern HERE_DOCUMENT = Pattern.compile("(?<!<)<<-? *['\"]?(\\w+)");

  static List<Command> parse(String transcript) {
    List<Command> commands = new ArrayList<>();
    for (String rest = transcript; !rest.isEmpty(); ) {
      int end = endOfInput(rest);
      int next = rest.indexOf("\n$ ", end - 1) + 1;
      next = next == 0 ? rest.length() : next;
      commands.add(new Command(rest.substring(2, end - 1), rest.substring(end, next)));
      rest = rest.substring(next);
    }
    return commands;
  }

  private static int endOfInput(String text) {
    Matcher input = INPUT.matcher(text);
    if (!input.lookingAt()) {
      throw new AssertionError("This is no whole command:\n" + text);
    }
    Matcher document = HERE_DOCUMENT.matcher(input.group(1));
    if (!document.find()) {
      return input.end();
    }
    String lastLine = "\n" + document.group(1) + "\n";
    if (!text.contains(lastLine)) {
      throw new AssertionError("This here-document has no end:\n" + text);
    }
    return text.indexOf(lastLine) + lastLine.length();
  }

  /** Whether this shows the real output. Three dots stand for any text but an error. */
  boolean shows(String real) {
    String regex =
        Stream.of(trimmed(output).split("\\.\\.\\.", -1))
            .map(Pattern::quote)
            .collect(joining(".*?", "(?s)", ""));
    return trimmed(real).matches(regex) && errors(real) == errors(output);
  }

  private static long errors(String output) {
    return output.lines().filter(line -> line.startsWith("error:")).count();
  }

  private static String trimmed(String output) {
    return output.replaceAll("(?m) +$", "").stripTrailing();
  }

  @Override
  public String toString() {
    return ("$ " + input + "\n" + output).stripTrailing();
  }
}
