package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;

@NeedsServer(MySqlServer.MYSQL_URL)
class MySqlFalseAlarmTest extends MySqlFamilyFalseAlarmContract {
  MySqlFalseAlarmTest() {
    super(MySqlServer.MYSQL);
  }
}
