package io.schemadrift.examples.loads;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** Somebody else's database, on H2 in memory, which lasts until it is closed. */
final class Upstream implements AutoCloseable {
  final String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE";
  private final Connection connection;

  Upstream(String ddl) throws SQLException {
    connection = DriverManager.getConnection(url);
    run(ddl);
  }

  void run(String ddl) throws SQLException {
    try (Statement sql = connection.createStatement()) {
      sql.execute(ddl);
    }
  }

  Snapshot snapshot() {
    return JdbcSource.of(connection).snapshot();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
