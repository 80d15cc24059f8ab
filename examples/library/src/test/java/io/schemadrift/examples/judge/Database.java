package io.schemadrift.examples.judge;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** A throwaway database, which is emptied between cases. */
final class Database implements AutoCloseable {
  enum Engine {
    H2,
    POSTGRESQL
  }

  static final String SERVER = System.getenv().getOrDefault("SCHEMADRIFT_POSTGRESQL_URL", "");

  private final String name = "schemadrift_" + UUID.randomUUID().toString().replace("-", "");
  private final Engine engine;
  private final DataSource source;
  private final Connection connection;

  Database(Engine engine) throws SQLException {
    this.engine = engine;
    if (engine == Engine.H2) {
      JdbcDataSource h2 = new JdbcDataSource();
      h2.setURL("jdbc:h2:mem:" + name + ";DATABASE_TO_LOWER=TRUE");
      source = h2;
    } else {
      assumeServer();
      onServer("CREATE DATABASE " + name);
      PGSimpleDataSource postgres = new PGSimpleDataSource();
      postgres.setURL(SERVER);
      postgres.setDatabaseName(name);
      source = postgres;
    }
    connection = source.getConnection();
  }

  /** CI may not skip an engine. */
  static void assumeServer() {
    assumeTrue(!SERVER.isBlank() || Boolean.parseBoolean(System.getenv("CI")), "no PostgreSQL");
  }

  static void onServer(String sql) throws SQLException {
    try (Connection admin = DriverManager.getConnection(SERVER);
        Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }

  Database emptied() throws SQLException {
    return run(
        engine == Engine.H2
            ? "DROP ALL OBJECTS"
            : "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  }

  Database run(String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
    return this;
  }

  DataSource source() {
    return source;
  }

  Connection connection() {
    return connection;
  }

  Snapshot snapshot() {
    return JdbcSource.of(connection).snapshot();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    if (engine == Engine.POSTGRESQL) {
      onServer("DROP DATABASE " + name + " WITH (FORCE)");
    }
  }
}
