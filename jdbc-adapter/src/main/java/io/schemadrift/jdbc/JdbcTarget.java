package io.schemadrift.jdbc;

import io.schemadrift.follow.Plan;
import io.schemadrift.jdbc.connect.Connector;
import io.schemadrift.jdbc.connect.Deadline;
import io.schemadrift.jdbc.ddl.PlanRun;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * A database that follows a source: it gives the snapshot that a {@link Plan} is made for, and runs
 * that plan. It holds nothing open in between.
 */
public final class JdbcTarget implements SnapshotSource {
  private final JdbcSource source;

  private JdbcTarget(JdbcSource source) {
    this.source = source;
  }

  /** A target that takes a connection for each use, and closes it afterwards. */
  public static JdbcTarget of(DataSource dataSource) {
    return of(JdbcSource.of(dataSource));
  }

  /** A target on a connection that stays the caller's, and is in auto-commit mode. */
  public static JdbcTarget of(Connection connection) {
    return of(JdbcSource.of(connection));
  }

  /** A target that connects to a JDBC URL for each use. */
  public static JdbcTarget of(String url) {
    return of(JdbcSource.of(url));
  }

  /** The database that a source reads, with that source's credentials, timeout and readers. */
  public static JdbcTarget of(JdbcSource source) {
    return new JdbcTarget(Objects.requireNonNull(source, "source"));
  }

  @Override
  public Snapshot snapshot(Scope scope) {
    return source.snapshot(scope);
  }

  @Override
  public Optional<String> changeToken(Scope scope) {
    return source.changeToken(scope);
  }

  /**
   * Runs a plan's steps, in one transaction where the engine allows. Elsewhere, the steps before a
   * failure stay done, and a new plan has the rest. An empty plan does nothing.
   *
   * @throws FollowException if the target has changed since the plan was made, if a lock was not
   *     had in time, or if the engine refuses a statement
   */
  public void apply(Plan plan) {
    if (plan.isEmpty()) {
      return;
    }
    Connector connector = source.connector();
    PlanRun run = new PlanRun(plan, connector.secrets());
    Connection connection;
    try {
      connection = connector.acquire(new Deadline(source.timeout()));
    } catch (SQLException e) {
      throw run.failure(e);
    }
    try {
      if (connector.isBorrowed() && !connection.getAutoCommit()) {
        throw new FollowException(
            "Nothing was changed: the plan would commit the connection's open transaction."
                + " Use a connection in auto-commit mode",
            null);
      }
      run.on(connection, source.on(connection));
    } catch (SQLException | SnapshotException e) {
      throw run.failure(e);
    } finally {
      connector.release(connection);
    }
  }
}
