package io.schemadrift.jdbc.profile;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;

class DuckDbProfileTest extends ProfileContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return new TestDatabase("jdbc:duckdb:");
  }
}
