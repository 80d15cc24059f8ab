package io.schemadrift.jdbc.types;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.DataType;
import java.io.IOException;
import java.sql.SQLException;

class SqliteTypesTest extends TypeJudge {
  @Override
  TestDatabase newDatabase() throws SQLException {
    return EmbeddedDatabases.sqlite();
  }

  @Override
  EdgeValues edgeValues() throws IOException {
    return EdgeValues.read("sqlite");
  }

  /** SQLite refuses no value, so only a number that becomes a float can be held to "breaking". */
  @Override
  boolean breaksByDeclaration(DataType before, DataType after) {
    return before.kind() != DataType.Kind.INTEGER || after.kind() != DataType.Kind.FLOAT;
  }
}
