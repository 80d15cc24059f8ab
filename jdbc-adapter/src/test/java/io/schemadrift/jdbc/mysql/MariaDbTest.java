package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;

@NeedsServer(MySqlServer.MARIADB_URL)
class MariaDbTest extends MySqlFamilyContract {
  MariaDbTest() {
    super(MySqlServer.MARIADB);
  }
}
