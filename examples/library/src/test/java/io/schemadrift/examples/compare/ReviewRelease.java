package io.schemadrift.examples.compare;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;

public class ReviewRelease {
  public static void main(String[] args) {
    Scope scope = Scope.all().exclude("*_tmp");
    Snapshot production = JdbcSource.of(args[0]).snapshot(scope);
    Snapshot staging = JdbcSource.of(args[1]).snapshot(scope);

    ChangeSelector fax =
        ChangeSelector.of(ChangeType.COLUMN_REMOVED).inTables("customers").onColumns("fax");
    Differ differ =
        Differ.builder()
            .waive(fax, "nothing has read it since May")
            .neverRenameColumn("orders", "revenue", "cost")
            .build();
    Diff diff = differ.diff(production, staging);

    for (Change change : diff.changes()) {
      if (change.waiver().isEmpty()) {
        System.out.printf(
            "%s %s.%s: %s for readers, %s for writers%n",
            change.type(),
            change.table().map(table -> table.table()).orElse("-"),
            change.columnName().orElse("-"),
            change.impactOn(Audience.READERS),
            change.impactOn(Audience.WRITERS));
      }
    }
    System.out.println("Worst: " + diff.impact());
  }
}
