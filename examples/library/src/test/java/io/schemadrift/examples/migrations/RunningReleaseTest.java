package io.schemadrift.examples.migrations;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

/** During a rolling deployment, the release in production runs on the new schema. */
class RunningReleaseTest {
  @Test
  void theRunningReleaseSurvivesTheNewMigrations() {
    String url = "jdbc:h2:mem:release;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    Flyway.configure().dataSource(url, null, null).target("1").load().migrate();
    Snapshot released = JdbcSource.of(url).snapshot();
    Flyway.configure().dataSource(url, null, null).load().migrate();
    Snapshot next = JdbcSource.of(url).snapshot();

    assertThatDiff(Differ.standard().diff(released, next))
        .breaksNothing()
        .losesNoData()
        .passes(DriftGate.failOn(Impact.RISKY).onlyFor(Audience.WRITERS));
    assertThatSchema(next).supports(released);
  }
}
