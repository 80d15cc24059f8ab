package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Snapshot;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** Reads the current database of MariaDB or MySQL from {@code information_schema}. */
public final class MySqlReader implements CatalogReader {
  /** A reader, which holds no state. */
  public MySqlReader() {}

  @Override
  public boolean accepts(DatabaseMetaData database) throws SQLException {
    String product = database.getDatabaseProductName();
    return "MySQL".equals(product) || "MariaDB".equals(product);
  }

  @Override
  public Snapshot read(CatalogSession session) throws SQLException {
    Server server = Server.read(session);
    if (!server.isSupported()) {
      return CatalogReader.generic().read(session);
    }
    Grants grants = Grants.read(session, server);
    Consistency.Read read = fresh -> read(session, server, grants, fresh);
    return server.mariaDb()
        ? Consistency.byWatchingDdl(session, read)
        : Consistency.byTransaction(session, read);
  }

  private static Snapshot read(CatalogSession session, Server server, Grants grants, boolean fresh)
      throws SQLException {
    CatalogDraft draft = new CatalogDraft(server.mariaDb() ? "mariadb" : "mysql", session.scope());
    draft.builder().database(server.database()).schemaless(true);
    if (!draft.addSchema(server.database(), server.inSystemDatabase())) {
      return draft.build();
    }
    InformationSchema catalog = new InformationSchema(session, server, draft, Batch.ALL);
    Sequences sequences = new Sequences(catalog);
    for (Batch batch : Batch.covering(catalog)) {
      InformationSchema part = new InformationSchema(session, server, draft, batch);
      Tables.read(part, sequences);
      if (!part.tables().isEmpty()) {
        describeTables(part, grants, fresh);
      }
    }
    if (draft.tables().isEmpty()) {
      Tables.requireDatabase(catalog);
    }
    Routines.read(catalog, grants);
    if (server.mariaDb()) {
      sequences.read(grants);
    }
    Privileges.read(catalog, grants);
    return draft.build();
  }

  private static void describeTables(InformationSchema catalog, Grants grants, boolean fresh)
      throws SQLException {
    CreateStatements statements = new CreateStatements(catalog);
    Checks checks = Checks.read(catalog, grants, statements);
    Columns.read(catalog, grants, checks, statements);
    checks.addToTables();
    Indexes.read(catalog, ForeignKeys.read(catalog, grants, statements), statements);
    if (!catalog.server().mariaDb()) {
      MissingDefaults.read(catalog, grants, fresh);
    }
    catalog.tables().forEach(table -> markBroken(table, catalog, grants));
    catalog.tables().forEach(table -> markUnseen(table, grants));
  }

  /** Without the privilege to select from it, a view that lists no columns may well be sound. */
  private static void markBroken(TableDraft view, InformationSchema catalog, Grants grants) {
    if (view.kind().isView() && (view.hasColumns() || grants.cover(view))) {
      view.builder().fact(Fact.VIEW_ERROR, view.hasColumns() ? null : catalog.errorOf(view));
    }
  }

  /** No columns are listed for a broken view or table, and only some under column grants. */
  private static void markUnseen(TableDraft table, Grants grants) {
    if (table.hasColumns() && !grants.coverOnlySomeColumns(table)) {
      return;
    }
    table.unknownColumns();
    if (!table.kind().isView()) {
      TableDraft.unknownKeys(table.builder());
    }
  }
}
