package io.schemadrift.jdbc.connect;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.function.BiFunction;

/** One use of a connection within a deadline: for a snapshot, a token or the shape of a query. */
public final class Visit {
  private static final long LONGEST_PAUSE_MILLIS = 250;

  private final Connector connector;
  private final Deadline deadline;
  private final Failures failures;

  /** What is done while connected. */
  public interface Work<T> {
    T in(TimedSession session) throws SQLException;
  }

  public Visit(Connector connector, Deadline deadline) {
    this.connector = connector;
    this.deadline = deadline;
    failures = new Failures(deadline, connector.secrets());
  }

  /**
   * Connects, does the work and releases the connection.
   *
   * @param wording makes the exception for a failure of the work
   */
  public <T> T run(
      TimedSession.Request request,
      Work<T> work,
      BiFunction<Failures, Exception, RuntimeException> wording) {
    Connection connection = connect();
    try {
      return connector.useAndRelease(
          connection,
          deadline,
          () -> {
            try (TimedSession session =
                TimedSession.start(connection, connector.isBorrowed(), request, deadline)) {
              return work.in(session);
            }
          });
    } catch (SQLException | RuntimeException e) {
      throw wording.apply(failures, e);
    }
  }

  private Connection connect() {
    try {
      deadline.check();
      return connector.acquire(deadline);
    } catch (SQLException | RuntimeException e) {
      throw failures.connecting(e);
    }
  }

  /** Repeats a step of the work, with growing pauses, while it fails for a passing reason. */
  public <T> T untilSettled(Connector.Call<T> step) throws SQLException {
    for (long pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      try {
        return step.run();
      } catch (SQLTransientException e) {
        if (!Failures.isWorthRetrying(e)) {
          throw e;
        }
        failures.retried(e);
        deadline.pause(pause);
      }
    }
  }
}
