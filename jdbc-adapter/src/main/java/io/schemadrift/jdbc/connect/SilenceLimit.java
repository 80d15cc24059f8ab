package io.schemadrift.jdbc.connect;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/**
 * Limits how long a connection waits for its server's next byte, until it is closed. A cancel needs
 * a server that answers, and MariaDB's {@code abort} waits for the very read that it should end.
 */
public final class SilenceLimit implements AutoCloseable {
  private final Connection connection;

  /**
   * The connection's own limit in milliseconds, 0 for none, or -1 if its driver has no such thing.
   */
  private final int own;

  public SilenceLimit(Connection connection, Duration limit) {
    this.connection = connection;
    own = limitOf(connection);
    tighten(limit);
  }

  private static int limitOf(Connection connection) {
    try {
      return connection.getNetworkTimeout();
    } catch (SQLException | RuntimeException | AbstractMethodError unsupported) {
      return -1;
    }
  }

  /** A shorter limit of the connection's own still holds. */
  void tighten(Duration limit) {
    if (own >= 0) {
      set(connection, (int) Math.min(limit.toMillis(), own == 0 ? Integer.MAX_VALUE : own));
    }
  }

  static void set(Connection connection, int millis) {
    try {
      connection.setNetworkTimeout(Runnable::run, millis);
    } catch (SQLException | RuntimeException | AbstractMethodError ignored) {
      // The driver has no such limit, or the connection is broken and its next use says so.
    }
  }

  @Override
  public void close() {
    if (own >= 0) {
      set(connection, own);
    }
  }
}
