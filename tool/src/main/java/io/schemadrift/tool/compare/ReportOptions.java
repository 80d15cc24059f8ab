package io.schemadrift.tool.compare;

import io.schemadrift.report.DiffReport;
import io.schemadrift.tool.text.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that shorten the report of a diff. */
final class ReportOptions {
  @Option(
      names = "--fold-safe",
      description = "Only count the safe changes in text, and collapse them in Markdown.")
  boolean foldSafe;

  @Option(
      names = "--max-size",
      paramLabel = "CHARACTERS",
      description =
          "Keep the report this short, worst changes first. A GitHub comment holds 65536.")
  @Nullable Integer maxSize;

  /** Checks the flags, so that a mistake shows before any source is read. */
  UnaryOperator<DiffReport> shortening() {
    int size = maxSize == null ? Integer.MAX_VALUE : maxSize;
    if (size < DiffReport.SMALLEST_SIZE) {
      throw new ToolException(
          "--max-size must be at least " + DiffReport.SMALLEST_SIZE + ", not " + size);
    }
    return report -> (foldSafe ? report.foldSafe() : report).maxSize(size);
  }

  List<String> given() {
    List<String> flags = new ArrayList<>();
    if (foldSafe) {
      flags.add("--fold-safe");
    }
    if (maxSize != null) {
      flags.add("--max-size");
    }
    return flags;
  }
}
