package io.schemadrift.jdbc.views;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.Nested;

class ViewAliasTest {
  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres extends ViewAliasContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return PostgresServer.newDatabase();
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDb extends ViewAliasContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return MySqlServer.MARIADB.newDatabase();
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySql extends ViewAliasContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return MySqlServer.MYSQL.newDatabase();
    }
  }

  @Nested
  class OnH2 extends ViewAliasContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID());
    }
  }

  @Nested
  class OnSqlite extends ViewAliasContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.sqlite();
    }
  }

  @Nested
  class OnDuckDb extends ViewAliasContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.duckDb();
    }
  }
}
