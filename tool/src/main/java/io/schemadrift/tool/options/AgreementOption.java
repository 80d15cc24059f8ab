package io.schemadrift.tool.options;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.GateResult;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.report.JUnitReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import java.util.List;
import picocli.CommandLine.Option;

/** Whether a folder whose files disagree is refused. */
public final class AgreementOption {
  @Option(
      names = "--files-must-agree",
      description = "Exit with 1 if a folder's files do not all have one schema.")
  public boolean required;

  /** Prints and returns the warnings about a source's files, for a report that has none. */
  public static List<Warning> warnOfFiles(Terminal terminal, Snapshot source) {
    List<Warning> warnings = ofFiles(Differ.warnings(source));
    warnings.forEach(warning -> terminal.warn(Printable.line(warning.toString())));
    return warnings;
  }

  /**
   * Whether the flag is given, and these warnings say that files disagree.
   *
   * @throws ToolException if it is given, and a file that may disagree cannot be read
   */
  public boolean refuses(List<Warning> warnings) {
    if (!required) {
      return false;
    }
    GateResult result =
        DriftGate.failOn(Impact.BREAKING)
            .filesMustAgree()
            .evaluate(Diff.of(List.of(), ofFiles(warnings)));
    if (result.disagreements().isEmpty()) {
      GateOptions.requireNoDoubt(result, "the files agree");
    }
    return !result.passed();
  }

  /** Adds a failing test for each folder that is refused for these warnings. */
  public void addTests(JUnitReport report, List<Warning> warnings) {
    for (Warning warning : warnings) {
      if (required && warning.code().equals(Warning.FILES_DISAGREE)) {
        String table = warning.table().map(Object::toString).orElse("files");
        report.test(table, List.of(warning.message()), Printable.line(warning.message()));
      }
    }
  }

  private static List<Warning> ofFiles(List<Warning> warnings) {
    List<String> codes =
        List.of(Warning.FILES_DISAGREE, Warning.FILES_UNREADABLE, Warning.FILES_SKIPPED);
    return warnings.stream().filter(warning -> codes.contains(warning.code())).toList();
  }
}
