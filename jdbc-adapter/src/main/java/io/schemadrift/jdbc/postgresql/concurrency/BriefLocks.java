package io.schemadrift.jdbc.postgresql.concurrency;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.catalog.Undo;
import java.sql.SQLException;
import java.util.List;

/**
 * Prints views, rules, policies and SQL bodies, holding no lock for over half a second.
 *
 * <p>Printing a query locks each table in it until the transaction ends. So each batch runs in a
 * savepoint, whose rollback travels with it: the server lets go without waiting for the client, and
 * the transaction keeps its view of the catalog. A batch that runs out of time is tried in parts.
 */
public final class BriefLocks {
  /** How long the server may work while it holds locks. */
  public static final int LONGEST_MILLIS = 500;

  private static final String LET_GO =
      "ROLLBACK TO SAVEPOINT schemadrift_locks; RELEASE SAVEPOINT schemadrift_locks";

  private static final String IN_TIME = "statement_timeout = " + LONGEST_MILLIS;

  /** An object that is slow by itself locks only its own tables, and may not wait for any. */
  private static final String WITHOUT_WAITING = "lock_timeout = 1";

  private static final String CANCELLED = "57014";
  private static final String NO_SUCH_SAVEPOINT = "3B001";
  private static final int FIRST_BATCH = 256;
  private static final int STEP = 4;

  /** Below the fetch size, since the rollback closes the cursor. */
  private static final int LARGEST_BATCH = 4096;

  private static final long QUICK_NANOS = LONGEST_MILLIS * 1_000_000L / (2 * STEP);

  private final CatalogSession session;
  private final String sql;
  private final CatalogSession.RowHandler handler;

  private BriefLocks(CatalogSession session, String sql, CatalogSession.RowHandler handler) {
    this.session = session;
    this.sql = sql;
    this.handler = handler;
  }

  /** Runs a query whose one parameter is an array of oids, and which gives up to a row for each. */
  public static void query(
      CatalogSession session, String sql, List<Long> ids, CatalogSession.RowHandler handler)
      throws SQLException {
    new BriefLocks(session, sql, handler).inBatches(ids);
  }

  private void inBatches(List<Long> ids) throws SQLException {
    int size = FIRST_BATCH;
    for (int done = 0; done < ids.size(); ) {
      List<Long> batch = ids.subList(done, Math.min(ids.size(), done + size));
      long start = System.nanoTime();
      if (ranInTime(batch)) {
        done += batch.size();
        size =
            System.nanoTime() - start < QUICK_NANOS ? Math.min(size * STEP, LARGEST_BATCH) : size;
      } else if (batch.size() > 1) {
        size = Math.max(1, batch.size() / STEP);
      } else {
        run(batch, WITHOUT_WAITING);
        done++;
      }
    }
  }

  private boolean ranInTime(List<Long> batch) throws SQLException {
    try {
      run(batch, IN_TIME);
      return true;
    } catch (SQLException e) {
      if (!CANCELLED.equals(e.getSQLState())) {
        throw e;
      }
    }
    session.checkDeadline();
    try {
      Undo.run(session, LET_GO);
    } catch (SQLException e) {
      // With autosave, the driver has rolled back already.
      if (!NO_SUCH_SAVEPOINT.equals(e.getSQLState())) {
        throw e;
      }
    }
    return false;
  }

  private void run(List<Long> batch, String setting) throws SQLException {
    session.query(
        "SAVEPOINT schemadrift_locks; SET LOCAL " + setting + "; " + sql + "; " + LET_GO,
        List.of(SqlArrays.literal(batch)),
        handler);
  }
}
