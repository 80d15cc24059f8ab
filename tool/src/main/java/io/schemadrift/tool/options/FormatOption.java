package io.schemadrift.tool.options;

import io.schemadrift.tool.process.Terminal;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The form of a command's result. */
public class FormatOption {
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
}
