package io.schemadrift.sql.scratch;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Engine;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** An empty database, and a session in it. Closing it drops it. */
public class ScratchDatabase implements AutoCloseable {
  private final Dialect dialect;
  private final String name;
  private final Connection connection;

  ScratchDatabase(Engine engine, String name, Connection connection) {
    dialect =
        new Dialect(
            engine,
            engine == Engine.POSTGRESQL ? Dialect.LetterCase.LOWER : Dialect.LetterCase.IGNORED);
    this.name = name;
    this.connection = connection;
  }

  public final Dialect dialect() {
    return dialect;
  }

  /** It is random, and needs no quotes. */
  public final String name() {
    return name;
  }

  public final Connection connection() {
    return connection;
  }

  public final void execute(String sql) throws SQLException {
    execute(connection, sql);
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The first column of a query's rows, without nulls. */
  public final List<String> ask(String query, String... parameters) throws SQLException {
    return ask(connection, query, parameters);
  }

  static List<String> ask(Connection connection, String query, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      try (ResultSet rows = statement.executeQuery()) {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
          String value = rows.getString(1);
          if (value != null) {
            values.add(value);
          }
        }
        return values;
      }
    }
  }

  /** How to read what it holds. */
  public JdbcSource.Builder source() {
    return JdbcSource.builder(connection);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException ignored) {
      // The session is gone either way, and with it a database in memory.
    }
  }
}
