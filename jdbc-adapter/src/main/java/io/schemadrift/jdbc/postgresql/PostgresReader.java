package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.GuardedReads;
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
    CatalogDraft catalog = new CatalogDraft("postgresql", session.scope());
    try (ReadTransaction transaction = ReadTransaction.begin(session)) {
      transaction.applySettings();
      ConsistencyCheck consistency = ConsistencyCheck.begin(session, transaction);
      Relations relations = Relations.read(session, catalog);
      session.query(SCAN_WHOLE_CATALOGS, List.of("off"), row -> {});
      Collations collations = new Collations(session);
      Columns.read(session, catalog, relations, collations, consistency);
      Comments comments = Comments.read(session);
      Indexes indexes = Indexes.read(session, relations, collations, consistency);
      Constraints.read(session, relations, indexes, consistency, comments);
      indexes.addTo(catalog, comments);
      session.query(SCAN_WHOLE_CATALOGS, List.of("on"), row -> {});
      readObjects(
          session,
          catalog,
          relations,
          new ObjectRows(session, catalog, relations, comments, consistency));
      consistency.verify(relations);
      catalog.builder().database(transaction.database());
      readOrigin(session, catalog);
    } catch (SQLException e) {
      throw retryableIfPassing(e);
    }
    return catalog.build();
  }

  private static void readObjects(
      CatalogSession session, CatalogDraft catalog, Relations relations, ObjectRows rows)
      throws SQLException {
    int version = session.connection().getMetaData().getDatabaseMajorVersion();
    SchemaObjects.read(rows, version, SqlArrays.literal(relations.serialSequences()));
    Routines.read(rows, version);
    TableObjects.read(rows);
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
      transaction.applySettings();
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
