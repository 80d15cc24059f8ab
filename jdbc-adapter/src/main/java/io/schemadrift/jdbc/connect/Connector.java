package io.schemadrift.jdbc.connect;

import io.schemadrift.text.Secrets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;

/** Where a snapshot's connection comes from, and where it goes afterwards. */
public interface Connector {
  /** Something that is asked of a driver. */
  interface Call<T> {
    T run() throws SQLException;
  }

  Connection acquire(Deadline deadline) throws SQLException;

  default <T> T useAndRelease(Connection connection, Deadline deadline, Call<T> use)
      throws SQLException {
    try {
      return use.run();
    } finally {
      release(connection);
    }
  }

  default void release(Connection connection) {
    try {
      connection.close();
    } catch (SQLException | RuntimeException ignored) {
      // The snapshot is whole or has failed by now, and this changes neither.
    }
  }

  default boolean isBorrowed() {
    return false;
  }

  default Secrets secrets() {
    return new Secrets();
  }

  /** The caller's own connection, which one snapshot uses at a time. */
  final class Borrowed implements Connector {
    private final Connection connection;
    private final ReentrantLock inUse = new ReentrantLock();

    public Borrowed(Connection connection) {
      this.connection = connection;
    }

    @Override
    public Connection acquire(Deadline deadline) throws SQLException {
      if (connection.isClosed()) {
        throw new SQLException("The connection is closed", "08003");
      }
      while (!inUse.tryLock()) {
        deadline.pause(2);
      }
      return connection;
    }

    @Override
    public void release(Connection unused) {
      inUse.unlock();
    }

    @Override
    public boolean isBorrowed() {
      return true;
    }
  }
}
