package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.model.Snapshot;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/**
 * Reads H2 2.x from its {@code INFORMATION_SCHEMA}. No query joins, because H2 would generate the
 * inner table again for every outer row. Names are in upper case, which every case setting takes.
 */
public final class H2Reader implements CatalogReader {
  /** A reader, which holds no state. */
  public H2Reader() {}

  @Override
  public boolean accepts(DatabaseMetaData database) throws SQLException {
    return "H2".equals(database.getDatabaseProductName())
        && database.getDatabaseMajorVersion() >= 2;
  }

  @Override
  public Snapshot read(CatalogSession session) throws SQLException {
    Settings settings = Settings.read(session);
    if (settings.oldInformationSchema()) {
      return CatalogReader.generic().read(session);
    }
    Activity activity = Activity.watch(session, settings.admin());
    Snapshot snapshot = read(session, settings, activity);
    // The counter moves when rows are written too, so only a second read tells whether DDL ran.
    if (activity.hasMoved() && !snapshot.equals(read(session, settings, activity))) {
      throw new CatalogChangedException();
    }
    return snapshot;
  }

  private static Snapshot read(CatalogSession session, Settings settings, Activity activity)
      throws SQLException {
    Snapshot snapshot;
    try {
      CatalogDraft catalog = new CatalogDraft("h2", session.scope());
      catalog.builder().database(session.connection().getCatalog());
      Tables.read(session, catalog, settings);
      Checks checks = Checks.read(session);
      Columns.read(session, catalog, checks);
      Constraints.read(session, catalog, settings, checks);
      Indexes.read(session, catalog, settings);
      BrokenViews.read(session, catalog, settings);
      new SchemaObjects(session, catalog, settings).read();
      if (!settings.admin()) {
        Privileges.read(session, catalog);
      }
      snapshot = catalog.build();
    } catch (SQLException | RuntimeException e) {
      // H2 lists its objects without a lock, and can trip over one that is half changed.
      activity.requireNoDdl();
      if (activity.hasMoved()) {
        throw new CatalogChangedException(e);
      }
      throw e;
    }
    activity.requireNoDdl();
    return snapshot;
  }
}
