package io.schemadrift.jdbc.history;

import io.schemadrift.monitor.HistoryException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One connection that calls take turns on, and that is opened again when it breaks. Holding it also
 * keeps an embedded database from closing between calls.
 */
public final class KeptConnection implements Connections {
  private static final int VALIDATION_SECONDS = 5;

  private final Opener opener;
  private final ReentrantLock turn = new ReentrantLock(true);
  private @Nullable Connection connection;
  private volatile @Nullable SQLException lastRefusal;
  private boolean closed;

  public KeptConnection(Opener opener) {
    this.opener = opener;
  }

  @Override
  public <T> T lend(Use<T> use) throws SQLException {
    SQLException earlier = lastRefusal;
    turn.lock();
    try {
      if (closed) {
        throw new HistoryException("The history is closed");
      }
      if (connection == null || !connection.isValid(VALIDATION_SECONDS)) {
        discard();
        connection = open(earlier);
      }
      return use.on(connection);
    } finally {
      turn.unlock();
    }
  }

  /** Calls that queued behind a login share its failure, or their waits would add up. */
  private Connection open(@Nullable SQLException earlier) throws SQLException {
    SQLException latest = lastRefusal;
    if (latest != null && !latest.equals(earlier)) {
      throw new SQLException(latest.getMessage(), latest.getSQLState(), latest);
    }
    try {
      return opener.open();
    } catch (SQLException e) {
      lastRefusal = e;
      throw e;
    }
  }

  private void discard() {
    try {
      drop();
    } catch (SQLException ignored) {
      // It was broken already, which is why it is being replaced.
    }
  }

  private void drop() throws SQLException {
    Connection old = connection;
    connection = null;
    if (old != null) {
      old.close();
    }
  }

  @Override
  public void close() throws SQLException {
    turn.lock();
    try {
      closed = true;
      drop();
    } finally {
      turn.unlock();
    }
  }
}
