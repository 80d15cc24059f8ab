package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.Undo;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Snapshot;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Optional;
import java.util.UUID;

/** Reads the database {@code main} of SQLite 3.35 and later, from its pragmas and its DDL. */
public final class SqliteReader implements CatalogReader {
  private static final int OLDEST_MINOR_VERSION = 35;

  /** Nothing can cancel SQLite's wait for a lock, so it is kept short, and repeated. */
  private static final int LONGEST_WAIT_MILLIS = 100;

  /** A reader, which holds no state. */
  public SqliteReader() {}

  @Override
  public boolean accepts(DatabaseMetaData database) throws SQLException {
    return "SQLite".equals(database.getDatabaseProductName())
        && (database.getDatabaseMajorVersion() > 3
            || database.getDatabaseMinorVersion() >= OLDEST_MINOR_VERSION);
  }

  @Override
  public Snapshot read(CatalogSession session) throws SQLException {
    return withShortWaits(session, () -> readAtOneMoment(session));
  }

  @Override
  public Optional<String> changeToken(CatalogSession session) throws SQLException {
    return withShortWaits(session, () -> Optional.of(versionAndDdl(session)));
  }

  /** The number alone comes again after a rollback, and in a file that replaces this one. */
  private static String versionAndDdl(CatalogSession session) throws SQLException {
    StringBuilder token = new StringBuilder().append(number(session, "PRAGMA main.schema_version"));
    session.query(
        "SELECT coalesce(group_concat(sql, char(30)), '') || char(30) FROM main.sqlite_master",
        row -> token.append('/').append(UUID.nameUUIDFromBytes(row.getBytes(1))));
    return token.toString();
  }

  private interface Queries<T> {
    T run() throws SQLException;
  }

  private static <T> T withShortWaits(CatalogSession session, Queries<T> queries)
      throws SQLException {
    int wait = number(session, "PRAGMA busy_timeout");
    try (Undo unused = shortenWait(session, wait)) {
      return queries.run();
    } catch (SQLException e) {
      if (ResultCodes.isLocked(e)) {
        throw new SQLTransientException("another connection keeps the database locked", e);
      }
      throw e;
    }
  }

  private static Undo shortenWait(CatalogSession session, int wait) throws SQLException {
    if (wait <= LONGEST_WAIT_MILLIS) {
      return () -> {};
    }
    return Undo.after(
        session, "PRAGMA busy_timeout = " + LONGEST_WAIT_MILLIS, "PRAGMA busy_timeout = " + wait);
  }

  /** A transaction keeps writers out unless the journal is a WAL, so it is the second choice. */
  private static Snapshot readAtOneMoment(CatalogSession session) throws SQLException {
    int version = number(session, "PRAGMA main.schema_version");
    try {
      Snapshot snapshot = readCatalog(session);
      if (version == number(session, "PRAGMA main.schema_version")) {
        return snapshot;
      }
    } catch (RuntimeException e) {
      // The rows of two versions need not fit together.
      if (version == number(session, "PRAGMA main.schema_version")) {
        throw e;
      }
    }
    // Unlike BEGIN, a savepoint works inside the caller's transaction too.
    try (Undo unused = Undo.after(session, "SAVEPOINT schemadrift", "RELEASE schemadrift")) {
      return readCatalog(session);
    }
  }

  private static Snapshot readCatalog(CatalogSession session) throws SQLException {
    CatalogDraft catalog = new CatalogDraft("sqlite", session.scope());
    catalog.builder().database(MainSchema.NAME).schemaless(true);
    if (catalog.addSchema(MainSchema.NAME, false)) {
      MainSchema schema = MainSchema.read(session, catalog);
      Indexes.read(schema);
      Columns.read(schema, catalog);
      ForeignKeys.read(schema);
      ViewQueries.read(schema);
      if (catalog.wants(session, ObjectKind.TRIGGER)) {
        Triggers.read(schema, catalog);
      }
    }
    return catalog.build();
  }

  private static int number(CatalogSession session, String pragma) throws SQLException {
    int[] number = new int[1];
    session.query(pragma, row -> number[0] = row.getInt(1));
    return number[0];
  }
}
