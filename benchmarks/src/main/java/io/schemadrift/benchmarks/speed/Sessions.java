package io.schemadrift.benchmarks.speed;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connections of one race: each entrant has its own, opened before the clock starts. */
final class Sessions implements AutoCloseable {
  private final List<Connection> connections = new ArrayList<>();

  Connection open(Catalog catalog) throws SQLException {
    Connection connection = catalog.connect();
    connections.add(connection);
    return connection;
  }

  /** At the cap its session is ended on the server, where a query would otherwise run on. */
  Entrant enter(String name, Contender contender, Catalog catalog) throws SQLException {
    Connection connection = open(catalog);
    String end = ending(connection, catalog.engine);
    return new Entrant(
        name,
        () -> {
          var found = contender.read(connection, catalog);
          return () -> {
            Census census = new Census();
            found.accept(census);
            census.requireAll(catalog.tables);
          };
        },
        () -> {
          if (end != null) {
            connections.remove(connection);
            catalog.run(end);
          }
        });
  }

  private static @Nullable String ending(Connection connection, Engine engine) throws SQLException {
    if (engine.endingQuery == null) {
      return null;
    }
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(engine.endingQuery)) {
      row.next();
      return row.getString(1);
    }
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : connections) {
      connection.close();
    }
  }
}
