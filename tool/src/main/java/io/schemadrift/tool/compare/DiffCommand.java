package io.schemadrift.tool.compare;

import io.schemadrift.tool.process.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Compares two sources. */
@Command(
    name = "diff",
    description = "Compare two sources.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class DiffCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "The earlier source: a URL, a file or an environment variable's name.")
  String before = "";

  @Parameters(index = "1", paramLabel = "AFTER", description = "The later source.")
  String after = "";

  @Mixin Comparison comparison = new Comparison();
  @Mixin ReportOptions reportOptions = new ReportOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public DiffCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    return comparison.run(
        invocation,
        new Comparison.Side("BEFORE", before),
        new Comparison.Side("AFTER", after),
        reportOptions);
  }
}
