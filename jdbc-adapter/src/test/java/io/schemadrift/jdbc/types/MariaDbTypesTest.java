package io.schemadrift.jdbc.types;

import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;

@NeedsServer(MySqlServer.MARIADB_URL)
class MariaDbTypesTest extends TypeJudge {
  @Override
  TestDatabase newDatabase() throws SQLException {
    return MySqlServer.MARIADB.newDatabase();
  }

  @Override
  EdgeValues edgeValues() throws IOException {
    return EdgeValues.read("mariadb-and-mysql", "mariadb");
  }
}
