package io.schemadrift.tool.compare;

import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.process.Invocation;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Compares two sources. */
@Command(
    name = "diff",
    description = "Compare two sources.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class DiffCommand implements Callable<Integer> {
  @Mixin BeforeAndAfter sources = new BeforeAndAfter();

  @Mixin Comparison comparison = new Comparison();
  @Mixin ReportOptions reportOptions = new ReportOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public DiffCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    List<Side> given = sources.sides();
    return comparison.run(invocation, given.get(0), given.get(1), reportOptions);
  }
}
