package app;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.sql.SqlConsumers;

/** Runs two sets of SQL scripts, and says whether their difference breaks a query. */
public final class UsesSql {
  public static void main(String[] arguments) {
    Snapshot before = SnapshotSource.open(arguments[0]).snapshot();
    Snapshot after = SnapshotSource.open(arguments[1]).snapshot();
    Consumers mine =
        SqlConsumers.builder(before).statement("notes", "SELECT note FROM orders").build();
    System.out.print(ImpactReport.of(Differ.standard().diff(before, after), mine).text());
  }
}
