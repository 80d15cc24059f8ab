package io.schemadrift.jdbc.connect;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/**
 * Asks a data source, and uses its connection, on the caller's thread, since it may route by thread
 * or join a transaction.
 */
public record PoolConnector(DataSource dataSource) implements Connector {
  /** These drivers' own data sources do neither, and some wait for a silent server for ever. */
  private static final List<String> DRIVERS =
      List.of("org.postgresql.ds.", "org.mariadb.jdbc.", "com.mysql.cj.jdbc.", "org.h2.jdbcx.");

  public static Connector of(DataSource dataSource) {
    if (DRIVERS.stream().anyMatch(dataSource.getClass().getName()::startsWith)) {
      OwnConnector own = deadline -> dataSource.getConnection();
      return own;
    }
    return new PoolConnector(dataSource);
  }

  /** A pool that is still waiting for a connection at the deadline is interrupted. */
  @Override
  public Connection acquire(Deadline deadline) throws SQLException {
    Thread caller = Thread.currentThread();
    CountDownLatch done = new CountDownLatch(1);
    AtomicBoolean interrupted = new AtomicBoolean();
    Daemons.start(
        "watchdog",
        () -> {
          if (!await(done, deadline)) {
            synchronized (done) {
              if (done.getCount() > 0 && !caller.isInterrupted()) {
                interrupted.set(true);
                caller.interrupt();
              }
            }
          }
        });
    try {
      Connection connection = dataSource.getConnection();
      if (connection == null) {
        throw new SQLException("The data source returned no connection");
      }
      return connection;
    } finally {
      synchronized (done) {
        done.countDown();
      }
      if (interrupted.get()) {
        Thread.interrupted();
      }
    }
  }

  private static boolean await(CountDownLatch done, Deadline deadline) {
    try {
      return done.await(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      return true;
    }
  }
}
