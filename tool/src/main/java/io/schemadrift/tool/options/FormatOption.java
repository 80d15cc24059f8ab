package io.schemadrift.tool.options;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import io.schemadrift.report.DiffReport;
import io.schemadrift.tool.process.Terminal;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The form of a command's result. */
public final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), markdown or json.")
  public Format format = Format.TEXT;

  /** Prints the form that was asked for. */
  public void print(
      Terminal terminal, Supplier<String> text, Supplier<String> markdown, Supplier<String> json) {
    switch (format) {
      case TEXT -> terminal.printReport(text.get());
      case MARKDOWN -> terminal.print(markdown.get());
      case JSON -> terminal.print(json.get());
    }
  }

  /** Prints a diff in the form that was asked for, as one audience or both see it. */
  public void print(
      Terminal terminal, Diff diff, @Nullable Audience audience, Supplier<String> json) {
    print(
        terminal,
        () -> DiffReport.text(diff, audience),
        () -> DiffReport.markdown(diff, audience),
        json);
  }
}
