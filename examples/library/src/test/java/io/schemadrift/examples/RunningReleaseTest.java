package io.schemadrift.examples;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** During a rolling deployment, the release in production runs on the new schema. */
class RunningReleaseTest {
  /** The last migration of the release in production. */
  private static final String RELEASED = "1";

  @Test
  void theRunningReleaseSurvivesTheNewMigrations() throws SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      Snapshot released = database.migrateTo(RELEASED);
      Snapshot next = database.migrateTo("latest");

      assertThatDiff(Differ.standard().diff(released, next)).breaksNothing().losesNoData();
      assertThatSchema(next).supports(released);
    }
  }
}
