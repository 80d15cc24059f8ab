package io.schemadrift.tool.options;

import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TablePattern;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.connect.ReadOptions;
import io.schemadrift.tool.connect.Sources;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What to read of a source, and for how long. */
public final class SourceOptions {
  @Option(
      names = "--include",
      paramLabel = "GLOB",
      description = "Read only these tables, such as 'public.*'. May be repeated.")
  List<TablePattern> includes = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Leave these tables out. May be repeated.")
  List<TablePattern> excludes = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "How long reading a database may take. Default: 1m.")
  Duration timeout = MonitorFile.DEFAULT_TIMEOUT;

  @Option(names = "--grants", description = "Read grants and owners too.")
  boolean grants;

  @Option(
      names = "--skip-objects",
      paramLabel = "KIND",
      split = ",",
      description = "Leave out a kind of object, such as trigger or sequence.")
  List<ObjectKind> skipped = new ArrayList<>();

  /** The tables that the flags select. */
  public Scope scope() {
    Scope included = includes.isEmpty() ? Scope.all() : Scope.include(texts(includes));
    return included.exclude(texts(excludes));
  }

  private static String[] texts(List<TablePattern> patterns) {
    return patterns.stream().map(TablePattern::toString).toArray(String[]::new);
  }

  /** Reads a source. A failure names it by its role, such as BEFORE: a URL may hold secrets. */
  public Snapshot read(Invocation invocation, String role, String source) {
    Scope scope = scope();
    Sources sources =
        new Sources(invocation.environment(), new ReadOptions(timeout, grants, skipped));
    try {
      SnapshotSource opened = sources.ofArgument(source);
      return invocation.terminal().withProgress("reading " + role, () -> opened.snapshot(scope));
    } catch (RuntimeException e) {
      throw new ToolException(role + ": " + ToolException.describe(e), e);
    }
  }
}
