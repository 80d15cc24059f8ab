package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.Undo;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * The read-only transaction that a snapshot runs in, or a savepoint if the caller has one open.
 * Rolling it back undoes the settings and releases the locks that the read took.
 */
final class ReadTransaction implements AutoCloseable {
  /**
   * Fixes everything that shapes the SQL text that the server prints.
   *
   * <p>The lock timeout is below the default deadlock_timeout: a read that meets a migration lets
   * go of its own locks and starts again before the server could abort the migration instead.
   */
  private static final String SETTINGS =
      """
      SELECT pg_catalog.current_database() AS database,
             pg_catalog.current_setting('transaction_isolation') AS isolation,
             pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true),
             pg_catalog.set_config('TimeZone', 'GMT', true),
             pg_catalog.set_config('DateStyle', 'ISO, MDY', true),
             pg_catalog.set_config('IntervalStyle', 'postgres', true),
             pg_catalog.set_config('extra_float_digits', '3', true),
             pg_catalog.set_config('bytea_output', 'hex', true),
             pg_catalog.set_config('lc_monetary', 'C', true),
             pg_catalog.set_config('quote_all_identifiers', 'off', true),
             pg_catalog.set_config('standard_conforming_strings', 'on', true),
             pg_catalog.set_config('transaction_read_only', 'on', true),
             pg_catalog.set_config('jit', 'off', true),
             pg_catalog.set_config('max_parallel_workers_per_gather', '0', true),
             pg_catalog.set_config('lock_timeout', '400', true),
             pg_catalog.set_config('statement_timeout', ?, true)
      """;

  /** The server's own timeout is a backstop, and leaves time to roll back. */
  private static final long BACKSTOP_MILLIS = 1000;

  private final CatalogSession session;
  private final boolean nested;
  private final boolean restoreAutoCommit;
  private String database = "";
  private String isolation = "";

  private ReadTransaction(CatalogSession session, boolean nested, boolean restoreAutoCommit) {
    this.session = session;
    this.nested = nested;
    this.restoreAutoCommit = restoreAutoCommit;
  }

  static ReadTransaction begin(CatalogSession session) throws SQLException {
    Connection connection = session.connection();
    if (OpenTransactions.existsOn(session)) {
      session.query("SAVEPOINT schemadrift_snapshot", row -> {});
      return new ReadTransaction(session, true, false);
    }
    boolean autoCommit = connection.getAutoCommit();
    if (autoCommit) {
      connection.setAutoCommit(false);
    }
    return new ReadTransaction(session, false, autoCommit);
  }

  void applySettings() throws SQLException {
    applySettings(Integer.MAX_VALUE);
  }

  /** The same, where no statement may take longer than this. */
  void applySettings(int longestMillis) throws SQLException {
    if (!nested) {
      session.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", row -> {});
    }
    long millis = Math.min(session.remaining().toMillis() + BACKSTOP_MILLIS, longestMillis);
    session.query(
        SETTINGS,
        List.of(Long.toString(millis)),
        row -> {
          database = row.getString("database");
          isolation = row.getString("isolation");
        });
  }

  String database() {
    return database;
  }

  /** Whether it is part of the caller's transaction. */
  boolean isNested() {
    return nested;
  }

  /** Whether all its queries see the catalog's tables as they were at one moment. */
  boolean isRepeatable() {
    return !isolation.startsWith("read ");
  }

  @Override
  public void close() throws SQLException {
    if (nested) {
      Undo.run(
          session,
          "ROLLBACK TO SAVEPOINT schemadrift_snapshot; RELEASE SAVEPOINT schemadrift_snapshot");
      return;
    }
    Connection connection = session.connection();
    connection.rollback();
    if (restoreAutoCommit) {
      connection.setAutoCommit(true);
    }
  }
}
