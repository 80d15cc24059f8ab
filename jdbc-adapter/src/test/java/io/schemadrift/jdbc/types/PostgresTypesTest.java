package io.schemadrift.jdbc.types;

import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.DataType;
import java.io.IOException;
import java.sql.SQLException;

@NeedsServer(PostgresServer.URL)
class PostgresTypesTest extends TypeJudge {
  @Override
  TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase();
  }

  @Override
  EdgeValues edgeValues() throws IOException {
    return EdgeValues.read("postgresql");
  }

  /** The check of the domain is not used to work out that its values are positive. */
  @Override
  boolean breaksByDeclaration(DataType before, DataType after) {
    return before.spelling().endsWith("positive") && after.spelling().equals("oid");
  }
}
