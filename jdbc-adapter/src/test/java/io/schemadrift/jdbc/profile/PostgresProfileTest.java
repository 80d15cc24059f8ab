package io.schemadrift.jdbc.profile;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

@NeedsServer(PostgresServer.URL)
class PostgresProfileTest extends ProfileContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase();
  }

  @Test
  void anUnreadableOrLockedTableHasNoProfileAndTheTransactionGoesOn() throws SQLException {
    database.run(
        "CREATE MATERIALIZED VIEW a_unfilled AS SELECT id FROM people WITH NO DATA",
        "CREATE TABLE locked AS SELECT 1 AS a");
    try (Connection migration = database.connect()) {
      migration.setAutoCommit(false);
      TestDatabase.run(migration, "LOCK TABLE locked");
      database.connection().setAutoCommit(false);
      database.run("DELETE FROM people WHERE id > 10");
      Snapshot snapshot = profiled();
      assertThat(snapshot.table("a_unfilled").column("id").profile()).isEmpty();
      assertThat(snapshot.table("locked").column("a").profile()).isEmpty();
      assertThat(snapshot.table("people").column("id").profile().orElseThrow().rows())
          .isEqualTo(10);
      assertThat(database.value("SELECT count(*) FROM people")).isEqualTo("10");
    }
  }
}
