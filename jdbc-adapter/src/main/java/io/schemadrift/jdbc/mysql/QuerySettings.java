package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.Undo;
import io.schemadrift.model.sql.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The session's settings that bear on describing a user's query. */
public record QuerySettings(SqlDialect dialect, long lockWaitSeconds) {
  private static final String SET_LOCK_WAIT = "SET SESSION lock_wait_timeout = ";

  public static boolean applyTo(Connection connection) throws SQLException {
    return new MySqlReader().accepts(connection.getMetaData());
  }

  public static QuerySettings read(CatalogSession session) throws SQLException {
    List<QuerySettings> rows = new ArrayList<>();
    session.query(
        "SELECT @@sql_mode, @@lock_wait_timeout LIMIT 1",
        row -> rows.add(new QuerySettings(SqlDialect.mySql(row.getString(1)), row.getLong(2))));
    return rows.get(0);
  }

  /**
   * Preparing waits behind a migration, and no driver can cancel it. The server counts whole
   * seconds, so it gives up within one of the deadline.
   */
  public Undo boundLockWaits(CatalogSession session) throws SQLException {
    long seconds = Math.min(lockWaitSeconds, session.remaining().toSeconds() + 1);
    return Undo.after(session, SET_LOCK_WAIT + seconds, SET_LOCK_WAIT + lockWaitSeconds);
  }
}
