package io.schemadrift.jdbc.connect;

import io.schemadrift.text.Secrets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;

/** Where a snapshot's connection comes from, and where it goes afterwards. */
public interface Connector {
  Connection acquire(Deadline deadline) throws SQLException;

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

  /** Asks on the caller's thread, since a data source may route by thread or join a transaction. */
  record Pooled(DataSource dataSource) implements Connector {
    @Override
    public Connection acquire(Deadline deadline) throws SQLException {
      Connection connection = dataSource.getConnection();
      if (connection == null) {
        throw new SQLException("The data source returned no connection");
      }
      return connection;
    }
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
