package io.schemadrift.jdbc.profile;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;

class SqliteProfileTest extends ProfileContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return new TestDatabase("jdbc:sqlite::memory:");
  }
}
