package io.schemadrift.sql.migrate;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An empty database for one test. Closing it drops it. */
final class Database implements AutoCloseable {
  enum Kind {
    H2,
    SQLITE,
    DUCKDB,
    POSTGRESQL,
    MARIADB
  }

  private final String name = "schemadrift_" + UUID.randomUUID().toString().replace("-", "");
  private final Kind kind;
  private final String server;
  private final Connection connection;

  Database(Kind kind) throws SQLException {
    this.kind = kind;
    boolean onServer = kind == Kind.POSTGRESQL || kind == Kind.MARIADB;
    String variable = "SCHEMADRIFT_" + kind + "_URL";
    server = onServer ? System.getenv().getOrDefault(variable, "") : "";
    if (onServer) {
      // CI may not skip an engine.
      assumeTrue(
          !server.isBlank() || Boolean.parseBoolean(System.getenv("CI")), variable + " is not set");
      onServer("CREATE DATABASE " + name);
    }
    String own = server.replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
    connection =
        DriverManager.getConnection(
            switch (kind) {
              case H2 -> "jdbc:h2:mem:" + name;
              case SQLITE -> "jdbc:sqlite::memory:";
              case DUCKDB ->
                  "jdbc:duckdb::memory:" + name + ";autoinstall_known_extensions=false;threads=2";
              case POSTGRESQL -> own;
              case MARIADB -> own + (own.contains("?") ? "&" : "?") + "allowMultiQueries=true";
            });
  }

  private void onServer(String sql) throws SQLException {
    try (Connection admin = DriverManager.getConnection(server);
        Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }

  Database run(String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (kind == Kind.SQLITE) {
        // Only this method of its driver runs more than one statement.
        statement.executeUpdate(script);
      } else {
        statement.execute(script);
      }
    }
    return this;
  }

  Connection connection() {
    return connection;
  }

  Snapshot snapshot() {
    return JdbcSource.of(connection).snapshot(Scope.all());
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    if (!server.isEmpty()) {
      onServer("DROP DATABASE " + name);
    }
  }
}
