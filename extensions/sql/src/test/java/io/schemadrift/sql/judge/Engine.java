package io.schemadrift.sql.judge;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/** A real engine, with a database of its own for one test. */
enum Engine {
  POSTGRESQL,
  DUCKDB,
  SQLITE;

  /** A connection whose default schema is empty. */
  Connection connect() throws SQLException {
    if (this != POSTGRESQL) {
      return DriverManager.getConnection(this == DUCKDB ? "jdbc:duckdb:" : "jdbc:sqlite::memory:");
    }
    String url = System.getenv("SCHEMADRIFT_POSTGRESQL_URL");
    assumeTrue(url != null || Boolean.parseBoolean(System.getenv("CI")), "no PostgreSQL server");
    Connection connection = DriverManager.getConnection(url);
    run(
        connection,
        "DROP SCHEMA IF EXISTS judged CASCADE; CREATE SCHEMA judged; SET search_path = judged");
    return connection;
  }

  String schema() {
    return this == POSTGRESQL ? "judged" : "main";
  }

  Snapshot snapshot(Connection connection) {
    return JdbcSource.of(connection).snapshot(Scope.include(schema() + ".*"));
  }

  static void run(Connection connection, String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : script.split(";", -1)) {
        statement.execute(sql);
      }
    }
  }

  /** Why the engine will not prepare the statement, or nothing if it does. */
  Optional<String> refusal(Connection connection, String sql) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      if (this == POSTGRESQL) {
        statement.getParameterMetaData(); // its driver sends nothing before that
      }
      return Optional.empty();
    } catch (SQLException e) {
      return Optional.of(e.getMessage().lines().findFirst().orElse(""));
    }
  }
}
