package io.schemadrift.examples.extend;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotSource;
import java.nio.file.Path;
import java.util.List;

/** Lists the columns that were removed, and saves those changes. Takes BEFORE AFTER FILE. */
public final class RemovedColumns {
  private RemovedColumns() {}

  public static void main(String[] args) {
    Snapshot before = SnapshotSource.open(args[0]).snapshot();
    Snapshot after = SnapshotSource.open(args[1]).snapshot();
    Diff diff = Differ.standard().diff(before, after);

    List<Change> removals =
        diff.changes().stream().filter(c -> c.type() == ChangeType.COLUMN_REMOVED).toList();
    for (Change change : removals) {
      Column column = change.columnBefore().orElseThrow();
      System.out.printf(
          "%s lost %s (%s)%n", change.table().orElseThrow(), column.name(), column.type());
    }
    diff.warnings().forEach(System.err::println);
    SchemaJson.write(Diff.of(removals, diff.warnings()), Path.of(args[2]));
  }
}
