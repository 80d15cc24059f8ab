package io.schemadrift.jdbc.connect;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a reader's queries while a watchdog thread keeps the deadline. {@code setQueryTimeout} would
 * not do: it counts whole seconds, misses interrupts, and on H2 changes the whole connection.
 */
public final class TimedSession implements CatalogSession, AutoCloseable {
  private static final int FETCH_SIZE = 10_000;
  private static final long WATCH_INTERVAL_MILLIS = 20;
  private static final long CANCEL_INTERVAL_MILLIS = 250;
  private static final int CANCELS_BEFORE_ABORT = 8;

  /** How long after the deadline a server may still answer a cancel, and so keep its connection. */
  public static final Duration GRACE =
      Duration.ofMillis(CANCEL_INTERVAL_MILLIS * CANCELS_BEFORE_ABORT);

  private final Connection connection;
  private final boolean borrowed;
  private final Request request;
  private final Deadline deadline;
  private final SilenceLimit silence;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile @Nullable Statement running;
  private volatile boolean overdue;
  private volatile boolean cancelRefused;

  /** What the reader is asked for. */
  public record Request(Scope scope, Set<ObjectKind> objectKinds, boolean columnsOnly) {}

  private TimedSession(
      Connection connection, boolean borrowed, Request request, Deadline deadline) {
    this.connection = connection;
    this.borrowed = borrowed;
    this.request = request;
    this.deadline = deadline;
    silence = new SilenceLimit(connection, remaining().plus(GRACE));
  }

  static TimedSession start(
      Connection connection, boolean borrowed, Request request, Deadline deadline) {
    TimedSession session = new TimedSession(connection, borrowed, request, deadline);
    Daemons.start("watchdog", session::watch);
    return session;
  }

  @Override
  public Scope scope() {
    return request.scope();
  }

  @Override
  public Set<ObjectKind> objectKinds() {
    return request.objectKinds();
  }

  @Override
  public boolean columnsOnly() {
    return request.columnsOnly();
  }

  @Override
  public Connection connection() {
    return connection;
  }

  @Override
  public Duration remaining() {
    return deadline.remaining();
  }

  @Override
  public void checkDeadline() throws SQLException {
    deadline.check();
  }

  @Override
  public void query(String sql, List<?> parameters, RowHandler handler) throws SQLException {
    deadline.check();
    silence.tighten(remaining().plus(GRACE));
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setObject(i + 1, parameters.get(i));
      }
      streamRows(statement);
      running = statement;
      if (statement.execute() || skipToRows(statement, sql)) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            if (overdue) {
              deadline.check();
            }
            handler.accept(rows);
          }
        }
      }
    } finally {
      running = null;
    }
  }

  /**
   * In a script, the rows may be the result of a later statement. The semicolons bound the search,
   * since some drivers never say that their results have ended.
   */
  private static boolean skipToRows(Statement statement, String sql) throws SQLException {
    for (long later = sql.chars().filter(c -> c == ';').count(); later > 0; later--) {
      if (statement.getMoreResults()) {
        return true;
      }
    }
    return false;
  }

  /** Names the statement that the caller runs itself, or none once it is done. */
  public void cancelWhenOverdue(@Nullable Statement statement) {
    running = statement;
  }

  private static void streamRows(Statement statement) {
    try {
      statement.setFetchSize(FETCH_SIZE);
    } catch (SQLException ignored) {
      // It is only a hint.
    }
  }

  private void watch() {
    try {
      while (!deadline.isOver()) {
        if (closed.await(WATCH_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
      overdue = true;
      // A cancel is lost if it overtakes its statement, and hangs if the network does.
      for (int i = 0; i < CANCELS_BEFORE_ABORT; i++) {
        Daemons.start("cancel", this::cancel);
        if (closed.await(CANCEL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
      // The caller's connection is given up only when its server has stopped answering.
      if (!borrowed || (running != null && !cancelRefused)) {
        connection.abort(Runnable::run);
      }
    } catch (InterruptedException | SQLException | RuntimeException ignored) {
      // The reader still stops at its next check of the deadline.
    }
  }

  private void cancel() {
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException | RuntimeException e) {
      cancelRefused = true;
    }
  }

  @Override
  public void close() {
    closed.countDown();
    silence.close();
  }
}
