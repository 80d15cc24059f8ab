package io.schemadrift.jdbc.fleet;

import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;

@NeedsServer(MySqlServer.MYSQL_URL)
class MySqlFleetTest extends MariaDbFleetTest {
  @Override
  MySqlServer server() {
    return MySqlServer.MYSQL;
  }
}
