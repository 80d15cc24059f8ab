package io.schemadrift.jdbc.randomddl;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Nested;

/** Runs {@link DialectContract} on each engine. */
class DialectsTest {
  @Nested
  class OnH2 extends DialectContract {
    @Override
    List<RandomObjects.Kind> objectKinds() {
      return RandomObjects.H2;
    }

    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return H2Test.inMemory("");
    }

    @Override
    DdlDialect dialect() {
      return DdlDialect.h2();
    }
  }

  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres extends DialectContract {
    @Override
    boolean hasChangeToken() {
      return true;
    }

    @Override
    List<RandomObjects.Kind> objectKinds() {
      return RandomObjects.POSTGRESQL;
    }

    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return PostgresServer.newDatabase();
    }

    @Override
    DdlDialect dialect() {
      return DdlDialect.postgresql();
    }
  }

  @Nested
  class OnSqlite extends DialectContract {
    @Override
    boolean hasChangeToken() {
      return true;
    }

    @Override
    List<RandomObjects.Kind> objectKinds() {
      return RandomObjects.SQLITE;
    }

    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.sqlite();
    }

    @Override
    DdlDialect dialect() {
      return DdlDialect.sqlite();
    }

    /** Every integer and every floating-point number has 64 bits. */
    @Override
    List<String> typesThatDiffer() {
      return List.of("customers visits", "orders ratio");
    }
  }

  @Nested
  class OnDuckDb extends DialectContract {
    @Override
    List<RandomObjects.Kind> objectKinds() {
      return RandomObjects.DUCKDB;
    }

    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.duckDb();
    }

    @Override
    DdlDialect dialect() {
      return DdlDialect.duckDb();
    }

    /** Text has no length. */
    @Override
    List<String> typesThatDiffer() {
      return List.of("customers email", "customers country");
    }
  }

  @Nested
  class OnHsqldb extends DialectContract {
    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.hsqldb();
    }

    @Override
    DdlDialect dialect() {
      return DdlDialect.hsqldb();
    }

    /** REAL is a double. */
    @Override
    List<String> typesThatDiffer() {
      return List.of("orders ratio");
    }
  }

  @Nested
  class OnDerby extends DialectContract {
    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.derby();
    }

    @Override
    DdlDialect dialect() {
      return DdlDialect.derby();
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDb extends DialectContract {
    @Override
    List<RandomObjects.Kind> objectKinds() {
      return RandomObjects.MARIADB;
    }

    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return MySqlServer.MARIADB.newDatabase();
    }

    @Override
    DdlDialect dialect() {
      return DdlDialect.mysql();
    }

    /** REAL is a double, and TIMESTAMP an instant in whole seconds. */
    @Override
    List<String> typesThatDiffer() {
      return List.of("orders ratio", "orders placed");
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySql extends DialectContract {
    @Override
    List<RandomObjects.Kind> objectKinds() {
      return RandomObjects.MYSQL;
    }

    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return MySqlServer.MYSQL.newDatabase();
    }

    @Override
    DdlDialect dialect() {
      return DdlDialect.mysql();
    }

    /** REAL is a double, and TIMESTAMP an instant in whole seconds. */
    @Override
    List<String> typesThatDiffer() {
      return List.of("orders ratio", "orders placed");
    }
  }
}
