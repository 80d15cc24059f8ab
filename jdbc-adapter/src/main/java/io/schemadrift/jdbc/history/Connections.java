package io.schemadrift.jdbc.history;

import java.sql.Connection;
import java.sql.SQLException;

/** Where the history's connections come from, and where they go afterwards. */
public interface Connections {
  /** Opens a connection. */
  interface Opener {
    Connection open() throws SQLException;
  }

  /** What is done with a connection, which it must not keep. */
  interface Use<T> {
    T on(Connection connection) throws SQLException;
  }

  <T> T lend(Use<T> use) throws SQLException;

  default void close() throws SQLException {}

  /** A connection for each call, as suits a pool. */
  record EachTime(Opener opener) implements Connections {
    @Override
    public <T> T lend(Use<T> use) throws SQLException {
      try (Connection connection = opener.open()) {
        return use.on(connection);
      }
    }
  }
}
