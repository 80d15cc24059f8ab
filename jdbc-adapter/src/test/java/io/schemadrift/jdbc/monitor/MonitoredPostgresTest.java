package io.schemadrift.jdbc.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.monitor.Refresh;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsServer(PostgresServer.URL)
class MonitoredPostgresTest extends MonitoredEngineContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase();
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes", "recent"})
  void aViewThatFollowsARenameHasNotChanged(String asset) throws SQLException {
    database.run("CREATE VIEW recent AS SELECT body FROM notes");
    monitor.refresh();
    database.run("ALTER TABLE notes RENAME COLUMN body TO content");
    monitor.refresh(Refresh.of(asset));
    assertThat(feed()).containsExactly("table_created recent", "column_renamed content");
  }
}
