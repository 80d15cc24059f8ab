package io.schemadrift.jdbc.types;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.UUID;

class H2TypesTest extends TypeJudge {
  @Override
  TestDatabase newDatabase() throws SQLException {
    return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID());
  }

  @Override
  EdgeValues edgeValues() throws IOException {
    return EdgeValues.read("h2");
  }
}
