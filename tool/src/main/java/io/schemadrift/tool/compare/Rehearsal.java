package io.schemadrift.tool.compare;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.report.DiffReport;
import io.schemadrift.tool.connect.HeadStart;

/** Most of a small diff's time is the loading of its code, which can happen during the reading. */
final class Rehearsal {
  private Rehearsal() {}

  /** Reports on a made-up change, to no one. */
  static HeadStart start() {
    // On this thread, so that the model's classes are not initialised by two at once.
    Snapshot before = tableWith("id");
    Snapshot after = tableWith("id", "added");
    return HeadStart.on(
        () ->
            DiffReport.of(Differ.standard().diff(before, after))
                .stragglersAmong(after.tables())
                .text());
  }

  private static Snapshot tableWith(String... columns) {
    Table.Builder table = Table.builder(TableName.of("", "rehearsal"));
    for (String column : columns) {
      table.column(Column.of(column, DataType.parse("integer")));
    }
    return Snapshot.of(table.constraint(Constraint.primaryKey("id")).build());
  }
}
