package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.GuardedReads;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.postgresql.concurrency.BriefLocks;
import io.schemadrift.jdbc.postgresql.concurrency.PrintedNames;
import io.schemadrift.jdbc.postgresql.concurrency.RowVersions;
import io.schemadrift.jdbc.postgresql.token.CatalogDigest;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Snapshot;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Reads PostgreSQL 12 and later from {@code pg_catalog}, which unlike {@code information_schema}
 * hides nothing from an account with few privileges. One query finds the tables in scope, and the
 * others fetch the parts of just those.
 */
public final class PostgresReader implements CatalogReader, GuardedReads {
  private static final int OLDEST_VERSION = 12;

  /** A lock timeout and a deadlock. */
  private static final Set<String> LOCKED = Set.of("55P03", "40P01");

  /** What the functions that print SQL raise for an object that was dropped meanwhile. */
  private static final Set<String> VANISHED =
      Set.of("XX000", "42P01", "42703", "42704", "3F000", "40001");

  /** No privilege, no such function, and not supported. */
  private static final Set<String> REFUSED = Set.of("42501", "42883", "0A000");

  private static final String ORIGIN =
      """
      SELECT s.system_identifier || '/' || d.oid AS origin
      FROM pg_control_system() s, pg_database d
      WHERE d.datname = current_database()
      """;

  /**
   * Off while parts are fetched by oid. An index scan is linear whatever the catalog's statistics
   * say, where a filter may search the whole list of oids for every row.
   */
  private static final String SCAN_WHOLE_CATALOGS =
      "SELECT set_config(name, ?, true) FROM unnest('{enable_seqscan,enable_bitmapscan}'::text[]) name";

  /** A reader, which holds no state. */
  public PostgresReader() {}

  @Override
  public boolean accepts(DatabaseMetaData database) throws SQLException {
    return "PostgreSQL".equals(database.getDatabaseProductName())
        && database.getDatabaseMajorVersion() >= OLDEST_VERSION;
  }

  @Override
  public Snapshot read(CatalogSession session) throws SQLException {
    CatalogDraft catalog;
    try (ReadTransaction transaction = ReadTransaction.begin(session)) {
      transaction.applySettings();
      catalog =
          transaction.isRepeatable()
              ? readRepeatably(session, transaction.isNested())
              : readCommitted(session);
      catalog.builder().database(transaction.database());
      readOrigin(session, catalog);
    } catch (SQLException e) {
      throw retryableIfPassing(e);
    }
    return catalog.build();
  }

  private static CatalogDraft readRepeatably(CatalogSession session, boolean nested)
      throws SQLException {
    Pass pass = readOnce(session);
    if (pass.printed().wereReplaced(session)) {
      throw nested
          ? new SQLException(
              "the schema has changed since the connection's transaction began, and that"
                  + " transaction cannot see the change. End it, or use another connection")
          : new CatalogChangedException();
    }
    return pass.catalog();
  }

  /**
   * In such a transaction of the caller's, each query sees a later catalog. If any DDL ran, the
   * first pass tells which rows the scope depends on. They must stand still during a second pass,
   * and the two must agree.
   */
  private static CatalogDraft readCommitted(CatalogSession session) throws SQLException {
    String atStart = RowVersions.ofDatabase(session, "{}");
    Pass first = readOnce(session);
    if (RowVersions.ofDatabase(session, first.tableIds()).equals(atStart)) {
      return first.catalog();
    }
    String between = RowVersions.ofScope(session, first.tableIds(), first.printed());
    CatalogDraft second = readOnce(session).catalog();
    if (!RowVersions.ofScope(session, first.tableIds(), first.printed()).equals(between)
        || !compared(first.catalog(), session).equals(compared(second, session))) {
      throw new CatalogChangedException();
    }
    return second;
  }

  /** A pattern such as {@code orders} lets every schema in, though few have a table in scope. */
  private static List<List<?>> compared(CatalogDraft catalog, CatalogSession session) {
    Snapshot snapshot = catalog.build().withObjectsOf(session.objectKinds());
    return List.of(snapshot.tables(), snapshot.objects(), snapshot.warnings());
  }

  private static Pass readOnce(CatalogSession session) throws SQLException {
    CatalogDraft catalog = new CatalogDraft("postgresql", session.scope());
    PrintedNames printed = new PrintedNames();
    Relations relations = Relations.read(session, catalog, printed);
    session.query(SCAN_WHOLE_CATALOGS, List.of("off"), row -> {});
    Collations collations = new Collations(session);
    Columns.read(session, catalog, relations, collations, printed);
    Comments comments = Comments.read(session);
    Indexes indexes = Indexes.read(session, relations, collations, printed);
    Constraints.read(session, relations, indexes, printed, comments);
    indexes.addTo(catalog, comments);
    session.query(SCAN_WHOLE_CATALOGS, List.of("on"), row -> {});
    readObjects(
        session,
        catalog,
        relations,
        new ObjectRows(session, catalog, relations, comments, printed));
    return new Pass(catalog, relations.ids(), printed);
  }

  private record Pass(CatalogDraft catalog, String tableIds, PrintedNames printed) {}

  private static void readObjects(
      CatalogSession session, CatalogDraft catalog, Relations relations, ObjectRows rows)
      throws SQLException {
    int version = session.connection().getMetaData().getDatabaseMajorVersion();
    SchemaObjects.read(rows, version);
    TableObjects.readTriggers(rows);
    ObjectList.read(
        session,
        catalog,
        rows,
        List.of(
            SchemaObjects.sequences(SqlArrays.literal(relations.serialSequences())),
            SchemaObjects.types(),
            Routines.source(version),
            TableObjects.rules(),
            TableObjects.policies()));
    if (catalog.wants(session, ObjectKind.GRANT)) {
      Grants.read(session, catalog, relations, rows);
    }
  }

  @Override
  public Optional<String> changeToken(CatalogSession session) throws SQLException {
    try (ReadTransaction transaction = ReadTransaction.begin(session)) {
      // All the DDL of the caller's own transaction may have one xmin.
      if (transaction.isNested()) {
        return Optional.empty();
      }
      transaction.applySettings();
      return CatalogDigest.read(session);
    } catch (SQLException e) {
      // A catalog may be closed to the account, and a lookalike server may have no row versions.
      if (state(e).matches("(0A|42|XX).*")) {
        return Optional.empty();
      }
      throw retryableIfPassing(e);
    }
  }

  @Override
  public void guarded(CatalogSession session, String sql, CatalogSession.RowHandler handler)
      throws SQLException {
    try (ReadTransaction transaction = ReadTransaction.begin(session)) {
      transaction.applySettings(BriefLocks.LONGEST_MILLIS);
      session.query(sql, handler);
    }
  }

  /** Comes last, because a refusal fails the transaction. */
  private static void readOrigin(CatalogSession session, CatalogDraft catalog) throws SQLException {
    try {
      session.query(ORIGIN, row -> catalog.builder().origin(row.getString("origin")));
    } catch (SQLException e) {
      if (!REFUSED.contains(state(e))) {
        throw e;
      }
    }
  }

  private static SQLException retryableIfPassing(SQLException failure) {
    if (LOCKED.contains(state(failure))) {
      return new SQLTransientException(
          "another transaction holds an exclusive lock on a table, as a migration does; pg_locks"
              + " shows which",
          failure.getSQLState(),
          failure);
    }
    return VANISHED.contains(state(failure)) ? new CatalogChangedException(failure) : failure;
  }

  private static String state(SQLException failure) {
    return Objects.requireNonNullElse(failure.getSQLState(), "");
  }
}
