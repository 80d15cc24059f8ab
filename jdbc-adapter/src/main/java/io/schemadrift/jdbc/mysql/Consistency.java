package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;

/** Makes sure that the queries of one read saw one state of the catalog. */
final class Consistency {
  private static final String TRANSACTION_IN_PROGRESS = "25001";

  private static final String ACTIVITY =
      """
      SHOW GLOBAL STATUS WHERE Variable_name IN (
        'Threads_running', 'Com_alter_table', 'Com_create_table', 'Com_drop_table',
        'Com_rename_table', 'Com_create_index', 'Com_drop_index', 'Com_create_view',
        'Com_drop_view', 'Com_drop_db', 'Com_optimize', 'Com_repair', 'Com_truncate',
        'Com_grant', 'Com_revoke', 'Com_revoke_all', 'Com_create_trigger', 'Com_drop_trigger',
        'Com_create_function', 'Com_alter_function', 'Com_drop_function', 'Com_create_procedure',
        'Com_alter_procedure', 'Com_drop_procedure', 'Com_create_sequence', 'Com_alter_sequence',
        'Com_drop_sequence')
      """;

  private Consistency() {}

  /** For MySQL, whose dictionary is transactional. */
  static Snapshot byTransaction(CatalogSession session, Read read) throws SQLException {
    try {
      // This holds for the next transaction only, and is refused inside one.
      session.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", row -> {});
    } catch (SQLException e) {
      if (!TRANSACTION_IN_PROGRESS.equals(e.getSQLState())) {
        throw e;
      }
      // The caller's transaction may have any isolation level.
      Read stale = fresh -> read.run(false);
      return agreeing(stale.run(false), stale);
    }
    try (OwnTransaction transaction = new OwnTransaction(session.connection())) {
      return transaction.run(read);
    }
  }

  /**
   * For MariaDB, which counts each statement as it begins. If nobody else was running one at the
   * start and no DDL was counted since, one read is enough.
   */
  static Snapshot byWatchingDdl(CatalogSession session, Read read) throws SQLException {
    Activity start = Activity.read(session);
    Snapshot snapshot = read.run(true);
    Activity middle = Activity.read(session);
    if (start.threads() == 1 && middle.ddl().equals(start.ddl())) {
      return snapshot;
    }
    agreeing(snapshot, read);
    // A table is briefly missing while it is altered, and under steady DDL two reads can miss it.
    return Activity.read(session).ddl().equals(middle.ddl()) ? snapshot : agreeing(snapshot, read);
  }

  private static Snapshot agreeing(Snapshot first, Read read) throws SQLException {
    if (!first.equals(read.run(true))) {
      throw new CatalogChangedException();
    }
    return first;
  }

  /** One pass over the catalog. */
  @FunctionalInterface
  interface Read {
    /** The pass is {@code fresh} unless it may see the catalog as of an earlier moment. */
    Snapshot run(boolean fresh) throws SQLException;
  }

  private record Activity(long threads, Map<String, Long> ddl) {
    static Activity read(CatalogSession session) throws SQLException {
      Map<String, Long> counters = new HashMap<>();
      session.query(ACTIVITY, row -> counters.put(row.getString(1), row.getLong(2)));
      Long threads = counters.remove("Threads_running");
      return new Activity(threads == null ? 0 : threads, counters);
    }
  }

  /** Avoids {@code START TRANSACTION}, which would release the caller's {@code LOCK TABLES}. */
  private static final class OwnTransaction implements AutoCloseable {
    private final Connection connection;
    private final boolean autoCommit;

    OwnTransaction(Connection connection) throws SQLException {
      this.connection = connection;
      autoCommit = connection.getAutoCommit();
    }

    Snapshot run(Read read) throws SQLException {
      connection.setAutoCommit(false);
      return read.run(true);
    }

    @Override
    public void close() throws SQLException {
      try (Statement statement = connection.createStatement()) {
        statement.execute("ROLLBACK AND NO CHAIN NO RELEASE");
      } finally {
        connection.setAutoCommit(autoCommit);
      }
    }
  }
}
