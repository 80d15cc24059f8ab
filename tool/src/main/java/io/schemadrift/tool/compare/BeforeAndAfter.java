package io.schemadrift.tool.compare;

import io.schemadrift.tool.connect.ShellGlobs;
import io.schemadrift.tool.options.SourceOptions.Side;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The two sources of {@code diff} and {@code impact}. */
final class BeforeAndAfter {
  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description =
          "The earlier source: a URL, a file, a folder, a glob or an environment variable's name.")
  String before = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      hideParamSyntax = true,
      paramLabel = "AFTER",
      description = "The later source.")
  List<String> rest = new ArrayList<>();

  /** Both, with the paths of a glob that the shell expanded joined again. */
  List<Side> sides() {
    List<String> given = ShellGlobs.two("BEFORE", "AFTER", before, rest);
    return List.of(new Side("BEFORE", given.get(0)), new Side("AFTER", given.get(1)));
  }
}
