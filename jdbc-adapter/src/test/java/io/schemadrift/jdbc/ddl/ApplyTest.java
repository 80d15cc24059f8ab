package io.schemadrift.jdbc.ddl;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.Nested;

class ApplyTest {
  @Nested
  class OnH2 extends ApplyContract {
    @Override
    TestDatabase newTarget() throws SQLException {
      return h2();
    }
  }

  @Nested
  class OnSqlite extends ApplyContract {
    @Override
    TestDatabase newTarget() throws SQLException {
      return EmbeddedDatabases.sqlite();
    }
  }

  @Nested
  class OnDuckDb extends ApplyContract {
    @Override
    TestDatabase newTarget() throws SQLException {
      return EmbeddedDatabases.duckDb();
    }

    /** It has no locks, but two open changes of one table conflict. */
    @Override
    String hold() {
      return "alter table t add column x int";
    }
  }

  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres extends ApplyContract {
    @Override
    TestDatabase newTarget() throws SQLException {
      return PostgresServer.newDatabase();
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySql extends ApplyContract {
    @Override
    TestDatabase newTarget() throws SQLException {
      return MySqlServer.MYSQL.newDatabase();
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDb extends ApplyContract {
    @Override
    TestDatabase newTarget() throws SQLException {
      return MySqlServer.MARIADB.newDatabase();
    }
  }
}
