package io.schemadrift.tool.compare;

import io.schemadrift.diff.Differ;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.connect.ShellGlobs;
import io.schemadrift.tool.connect.Sources;
import io.schemadrift.tool.options.Format;
import io.schemadrift.tool.options.SourceOptions;
import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a snapshot. */
@Command(
    name = "snapshot",
    description = "Write a source's schema as JSON.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class SnapshotCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "SOURCE",
      hideParamSyntax = true,
      description = "A URL, a file, a folder, a glob or an environment variable's name.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write this file, atomically, and not to stdout.")
  @Nullable Path output;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "json, the only form that a snapshot has.")
  Format format = Format.JSON;

  @Option(
      names = "--portable",
      description =
          "Leave out ids and the database's name, so that the same DDL gives the same file.")
  boolean portable;

  @Option(
      names = "--golden",
      description = "Write a golden file: a portable one, without a migration tool's own tables.")
  boolean golden;

  @Mixin SourceOptions sources = new SourceOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public SnapshotCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws IOException {
    if (format != Format.JSON) {
      throw new ToolException(
          "A snapshot is always JSON. Only reports come as " + Words.of(format));
    }
    Terminal terminal = invocation.terminal();
    String source = ShellGlobs.one("SOURCE", arguments);
    sources.checkOptions(invocation, List.of(new Side("SOURCE", source)));
    Snapshot read = sources.read(invocation, "SOURCE", source).restrict(sources.scope());
    Differ.warnings(read).forEach(warning -> terminal.warn(Printable.line(warning.toString())));
    Snapshot snapshot = golden ? read.golden() : portable ? read.portable() : read;
    if (output == null || output.toString().equals("-")) {
      SchemaJson.write(snapshot, terminal.results());
      return ExitCode.NO_DRIFT;
    }
    if (Sources.isDatabase(output) || isTheSource(output, source) || Sources.isDataFile(output)) {
      throw new ToolException(
          output + " is the source itself, or a database or a data file. Choose another file");
    }
    SchemaJson.write(snapshot, output);
    terminal.say("Wrote " + Words.count(snapshot.tables().size(), "table") + " to " + output);
    return ExitCode.NO_DRIFT;
  }

  private static boolean isTheSource(Path file, String source) throws IOException {
    return Files.exists(file)
        && new File(source).exists()
        && Files.isSameFile(file, Path.of(source));
  }
}
