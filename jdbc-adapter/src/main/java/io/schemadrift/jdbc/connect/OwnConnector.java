package io.schemadrift.jdbc.connect;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/**
 * Opens connections that belong to no thread of the caller's. So each step runs on a thread apart,
 * and ends in time even with a driver that heeds no timeout, cancel or abort.
 */
interface OwnConnector extends Connector {
  /** The watchdog's cancels and its abort come first. */
  Duration READ_GRACE = TimedSession.GRACE.plusMillis(500);

  Duration CLOSING_TIME = Duration.ofSeconds(5);

  Connection open(Deadline deadline) throws SQLException;

  @Override
  default Connection acquire(Deadline deadline) throws SQLException {
    try {
      return Errand.run("login", deadline, Duration.ZERO, () -> open(deadline), this::release);
    } catch (RuntimeException | LinkageError e) {
      throw new SQLException(e);
    }
  }

  @Override
  default <T> T useAndRelease(Connection connection, Deadline deadline, Call<T> use)
      throws SQLException {
    // The close follows on the reader's thread: it must not overtake a read that was left behind.
    Call<T> whole = () -> Connector.super.useAndRelease(connection, deadline, use);
    return Errand.run("read", deadline, READ_GRACE, whole, late -> {});
  }

  @Override
  default void release(Connection connection) {
    Call<Boolean> close =
        () -> {
          connection.close();
          return true;
        };
    try {
      Errand.run("close", new Deadline(Duration.ofNanos(1)), CLOSING_TIME, close, late -> {});
    } catch (SQLException | RuntimeException ignored) {
      // The work is whole or has failed by now, and this changes neither.
    }
  }
}
