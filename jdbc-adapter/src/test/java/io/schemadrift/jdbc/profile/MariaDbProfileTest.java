package io.schemadrift.jdbc.profile;

import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;

@NeedsServer(MySqlServer.MARIADB_URL)
class MariaDbProfileTest extends ProfileContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return MySqlServer.MARIADB.newDatabase();
  }
}
