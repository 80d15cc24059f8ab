package io.schemadrift.jdbc.history;

import io.schemadrift.jdbc.catalog.Undo;
import io.schemadrift.jdbc.connect.SilenceLimit;
import io.schemadrift.jdbc.connect.TimedSession;
import io.schemadrift.monitor.HistoryException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Runs work on the history's tables in a transaction, and again if another was in its way. */
public final class Transactions {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int DUPLICATES_TOLERATED = 20;
  private static final long LONGEST_SECONDS = Duration.ofDays(1).toSeconds();

  /** What one transaction does. It may be run more than once. */
  public interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  private final Connections connections;
  private final int timeoutSeconds;
  private volatile boolean tablesExist;

  public Transactions(Connections connections, Duration timeout) {
    timeoutSeconds =
        (int) Math.min(timeout.toSeconds(), LONGEST_SECONDS)
            + Integer.signum(timeout.toNanosPart());
    this.connections = connections;
  }

  /** Reads, or gives {@code empty} if there are no tables yet: reading creates nothing. */
  public <T> T read(T empty, Work<T> work) throws SQLException {
    return withConnection(sql -> hasTables(sql) ? patiently(sql, inKnownFormat(work)) : empty);
  }

  /** Writes, after creating the tables if need be. */
  public <T> T write(Work<T> work) throws SQLException {
    return withConnection(
        sql -> {
          if (!hasTables(sql)) {
            tablesExist = patiently(sql, Layout::create);
          }
          return patiently(sql, inKnownFormat(work));
        });
  }

  /** A newer release may have upgraded the tables since they were last looked at. */
  private <T> Work<T> inKnownFormat(Work<T> work) {
    return sql -> {
      T result = work.run(sql);
      // Last, because SQLite waits for its lock only in a transaction that begins with a write.
      tablesExist = Layout.isComplete(sql);
      return result;
    };
  }

  private boolean hasTables(Sql sql) throws SQLException {
    try {
      if (!tablesExist) {
        tablesExist = patiently(sql, Layout::isComplete);
      }
      return tablesExist;
    } catch (SQLException e) {
      if (sql.dialect.isMissingTable(e)) {
        return false;
      }
      throw e;
    }
  }

  private <T> T withConnection(Work<T> work) throws SQLException {
    try {
      return connections.lend(
          connection -> {
            // A query timeout cannot end a wait for a server that has gone silent.
            try (SilenceLimit limit =
                new SilenceLimit(
                    connection, Duration.ofSeconds(timeoutSeconds).plus(TimedSession.GRACE))) {
              return work.run(new Sql(connection, timeoutSeconds));
            }
          });
    } catch (SQLException | HistoryException e) {
      tablesExist = false;
      throw e;
    }
  }

  private static <T> T patiently(Sql sql, Work<T> work) throws SQLException {
    long began = System.nanoTime();
    for (int attempt = 1; ; attempt++) {
      try {
        return once(sql, work);
      } catch (SQLException e) {
        boolean passing =
            sql.dialect.isContention(e)
                || (sql.dialect.isDuplicate(e) && attempt < DUPLICATES_TOLERATED);
        if (!passing || System.nanoTime() - began > PATIENCE.toNanos() || !pause(attempt)) {
          throw e;
        }
      }
    }
  }

  private static boolean pause(int attempt) {
    try {
      Thread.sleep(1 + ThreadLocalRandom.current().nextLong(Math.min(5L * attempt, 100)));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static <T> T once(Sql sql, Work<T> work) throws SQLException {
    Connection connection = sql.connection;
    boolean autoCommit = connection.getAutoCommit();
    connection.setAutoCommit(false);
    T result;
    try {
      try (Undo statements = sql::closeStatements) {
        result = work.run(sql);
      }
      connection.commit();
    } catch (SQLException | RuntimeException | Error e) {
      abandon(connection, autoCommit, e);
      throw e;
    }
    connection.setAutoCommit(autoCommit);
    return result;
  }

  private static void abandon(Connection connection, boolean autoCommit, Throwable failure) {
    try {
      connection.rollback();
      connection.setAutoCommit(autoCommit);
    } catch (SQLException e) {
      failure.addSuppressed(e);
      try {
        // Whoever used it next would commit the half that was written.
        connection.close();
      } catch (SQLException closing) {
        failure.addSuppressed(closing);
      }
    }
  }
}
