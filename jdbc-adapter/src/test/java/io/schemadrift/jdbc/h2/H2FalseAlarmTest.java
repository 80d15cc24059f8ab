package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.FalseAlarmContract;
import java.sql.SQLException;
import java.util.List;

class H2FalseAlarmTest extends FalseAlarmContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return H2Test.inMemory("");
  }

  @Override
  protected List<String> sensitiveDdl() {
    return List.of(
        "CREATE SCHEMA other",
        "CREATE SEQUENCE numbers",
        """
        CREATE TABLE times (
          n BIGINT DEFAULT NEXT VALUE FOR numbers, plain TIMESTAMP DEFAULT '2020-01-02 03:04:05',
          zoned TIMESTAMP WITH TIME ZONE DEFAULT TIMESTAMP WITH TIME ZONE '2020-01-02 03:04:05+09')
        """);
  }

  @Override
  protected List<String> oddSettings() {
    return List.of(
        "SET TIME ZONE 'Asia/Tokyo'", "SET SCHEMA other", "SET LAZY_QUERY_EXECUTION TRUE");
  }

  @Override
  protected List<String> breakView() {
    return List.of("CREATE OR REPLACE FORCE VIEW report AS SELECT a FROM gone");
  }
}
