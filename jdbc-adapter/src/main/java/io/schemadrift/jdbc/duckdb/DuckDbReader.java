package io.schemadrift.jdbc.duckdb;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.jdbc.catalog.GuardedReads;
import io.schemadrift.jdbc.catalog.Undo;
import io.schemadrift.model.Snapshot;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Reads a connection's current database in DuckDB, in one transaction. It gives no identities:
 * DuckDB numbers its tables anew whenever a file is opened, and no token tells two openings apart.
 */
public final class DuckDbReader implements CatalogReader, GuardedReads {
  /** A reader, which holds no state. */
  public DuckDbReader() {}

  @Override
  public boolean accepts(DatabaseMetaData database) throws SQLException {
    return "DuckDB".equals(database.getDatabaseProductName())
        && !database.getDatabaseProductVersion().matches("v?(0|1\\.0)\\..*");
  }

  @Override
  public Snapshot read(CatalogSession session) throws SQLException {
    if (isInTransaction(session)) {
      // Binding a broken view would abort the caller's transaction, and there are no savepoints.
      CurrentDatabase database = readCatalog(session);
      database.views().forEach(view -> view.draft().unknownColumns());
      return database.snapshot();
    }
    ViewColumns views = new ViewColumns(session);
    while (true) {
      CurrentDatabase database;
      try (Undo unused = Undo.after(session, "BEGIN", "ROLLBACK")) {
        database = readCatalog(session);
        if (views.read(database)) {
          return database.snapshot();
        }
      }
      if (!views.findBroken(database)) {
        throw new CatalogChangedException();
      }
    }
  }

  /** With no savepoints, the only guard is a name that cannot fail. */
  @Override
  public void guarded(CatalogSession session, String sql, CatalogSession.RowHandler handler)
      throws SQLException {
    session.query(sql, handler);
  }

  @Override
  public Map<String, String> qualifiedSchemas(CatalogSession session) throws SQLException {
    return CurrentDatabase.qualifiedSchemas(session);
  }

  private static CurrentDatabase readCatalog(CatalogSession session) throws SQLException {
    CurrentDatabase database = CurrentDatabase.read(session);
    Columns.read(database);
    Constraints.read(database);
    Indexes.read(database);
    new SchemaObjects(session, database).read();
    return database;
  }

  /** The driver does not know of a transaction that was started with the statement BEGIN. */
  private static boolean isInTransaction(CatalogSession session) throws SQLException {
    if (!session.connection().getAutoCommit()) {
      return true;
    }
    Set<Long> ids = new HashSet<>();
    for (int i = 0; i < 2; i++) {
      session.query("SELECT txid_current()", row -> ids.add(row.getLong(1)));
    }
    return ids.size() == 1;
  }
}
