package io.schemadrift.tool.contract;

import io.schemadrift.diff.Differ;
import io.schemadrift.expect.Contracts;
import io.schemadrift.model.Snapshot;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.connect.ShellGlobs;
import io.schemadrift.tool.options.SourceOptions;
import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a contract for each table of a source. */
@Command(
    name = "init",
    description = "Write a contract for each table of a source.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class InitCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "SOURCE",
      hideParamSyntax = true,
      description = "The source whose tables get contracts, of any kind that snapshot takes.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FOLDER",
      description = "Where to write them, a file for each table.")
  Path folder = Path.of("");

  @Option(names = "--force", description = "Replace files that are there with other content.")
  boolean force;

  @Mixin SourceOptions sources = new SourceOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public InitCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Terminal terminal = invocation.terminal();
    Side source = new Side("SOURCE", ShellGlobs.one("SOURCE", arguments));
    sources.checkOptions(invocation, List.of(source));
    Snapshot snapshot = sources.read(invocation, source.role(), source.source());
    Differ.warnings(snapshot).stream()
        .map(warning -> Printable.line(warning.toString()))
        .forEach(terminal::warn);
    Contracts contracts = Contracts.inferredFrom(snapshot);
    if (contracts.list().isEmpty()) {
      throw new ToolException(
          "Nothing was written: SOURCE has no table in its scope that needs a contract");
    }
    int written;
    try {
      written = contracts.writeTo(folder, force).size();
    } catch (IllegalStateException edited) {
      throw new ToolException(
          edited.getMessage()
              + ". Replace them with --force, or leave their tables out with --exclude");
    }
    int kept = contracts.list().size() - written;
    terminal.say(
        "Wrote "
            + Words.count(written, "contract")
            + " to "
            + folder
            + (kept == 0 ? "" : ", and left " + kept + " unchanged"));
    return ExitCode.NO_DRIFT;
  }
}
