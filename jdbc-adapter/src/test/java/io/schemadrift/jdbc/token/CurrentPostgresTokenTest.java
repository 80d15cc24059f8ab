package io.schemadrift.jdbc.token;

import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;

@NeedsServer(PostgresServer.CURRENT_URL)
class CurrentPostgresTokenTest extends PostgresTokenTest {
  @Override
  TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase(PostgresServer.CURRENT_URL);
  }
}
