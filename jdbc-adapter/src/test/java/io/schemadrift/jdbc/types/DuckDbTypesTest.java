package io.schemadrift.jdbc.types;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;

class DuckDbTypesTest extends TypeJudge {
  @Override
  TestDatabase newDatabase() throws SQLException {
    return EmbeddedDatabases.duckDb();
  }

  @Override
  EdgeValues edgeValues() throws IOException {
    return EdgeValues.read("duckdb");
  }
}
