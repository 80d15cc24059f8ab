package io.schemadrift.examples;

import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.FleetReport;
import java.util.Map;

/** Names the tenants that are not like the others. */
public final class OddTenants {
  private OddTenants() {}

  /** Takes the JDBC URL of a database with a schema for each tenant. */
  public static void main(String[] args) {
    if (args.length != 1) {
      throw new IllegalArgumentException("Usage: OddTenants JDBC_URL");
    }
    String url = args[0];
    Snapshot snapshot = JdbcSource.of(url).snapshot();
    Fleet fleet = Fleet.ofSchemas(snapshot, "t*");
    System.out.print(FleetReport.text(fleet));
  }

  /** Throws if a program that was written for staging would break on one of the shards. */
  static void requireLikeStaging(Snapshot staging, Map<String, Snapshot> shards) {
    Fleet.Builder members =
        Fleet.builder()
            .member("staging", staging)
            .reference("staging")
            .differ(Differ.builder().ignoreColumns("*", "_etl_*").build());
    shards.forEach(members::member);
    Fleet fleet = members.build();
    if (!DriftGate.failOn(Impact.BREAKING).evaluate(fleet.diff()).passed()) {
      throw new IllegalStateException(FleetReport.text(fleet));
    }
  }
}
