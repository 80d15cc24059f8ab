package io.schemadrift.jdbc.generic;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;

class HsqldbTest extends GenericEngineContract {
  @Override
  protected String engine() {
    return "hsql database engine";
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return EmbeddedDatabases.hsqldb();
  }

  @Override
  String translate(String sql) {
    return sql.replaceFirst("RENAME COLUMN (\\w+) TO", "ALTER COLUMN $1 RENAME TO");
  }
}
