package io.schemadrift.examples;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.DiffReport;
import io.schemadrift.source.SnapshotSource;

/** Prints the changes between two sources as Markdown that fits a comment on GitHub. */
public final class PullRequestComment {
  private PullRequestComment() {}

  /** Takes two JDBC URLs or snapshot files. */
  public static void main(String[] arguments) {
    if (arguments.length != 2) {
      throw new IllegalArgumentException("Usage: PullRequestComment BEFORE AFTER");
    }
    Snapshot before = SnapshotSource.open(arguments[0]).snapshot(Scope.all());
    Snapshot after = SnapshotSource.open(arguments[1]).snapshot(Scope.all());
    Diff diff = Differ.standard().diff(before, after);

    DiffReport report = DiffReport.of(diff).stragglersAmong(after.tables());
    System.out.print(report.foldSafe().maxSize(65_536).markdown());
  }
}
