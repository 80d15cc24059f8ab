package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.suites.Scenario;
import java.util.List;
import java.util.stream.Stream;

@NeedsServer(MySqlServer.MYSQL_URL)
class MySqlTest extends MySqlFamilyContract {
  MySqlTest() {
    super(MySqlServer.MYSQL);
  }

  @Override
  protected boolean renamesCheckedColumns() {
    return false;
  }

  /**
   * MariaDB's scenarios too, but for one: MySQL wants a check's name to be unique in a database.
   */
  @Override
  protected List<Scenario> scenariosToRun() throws Exception {
    return Stream.concat(Scenario.of("mariadb").stream(), Scenario.of("mysql").stream())
        .filter(
            scenario ->
                !scenario
                    .name()
                    .matches(
                        "mariadb/(check-names-per-table|.*without-overlaps|system-versioning.*|.*sequence.*)"))
        .toList();
  }
}
