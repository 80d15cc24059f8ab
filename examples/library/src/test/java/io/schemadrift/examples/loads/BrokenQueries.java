package io.schemadrift.examples.loads;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.sql.SqlConsumers;
import java.nio.file.Path;

/** Prints which of a team's queries are broken by the changes since a snapshot. */
public final class BrokenQueries {
  private BrokenQueries() {}

  /** Takes the snapshot's file and the database's JDBC URL. */
  public static void main(String[] arguments) {
    Snapshot before = SchemaJson.readSnapshot(Path.of(arguments[0]));
    Snapshot after = JdbcSource.of(arguments[1]).snapshot();

    Consumers mine =
        SqlConsumers.builder(before)
            .statement("revenue", "SELECT sum(total) FROM orders WHERE coupon IS NULL")
            .statement("order count", "SELECT count(*) FROM orders")
            .reads("nightly export", "public.orders", "id", "note")
            .views()
            .build();

    Diff diff = Differ.standard().diff(before, after);
    System.out.print(ImpactReport.of(diff, mine).text());
  }
}
