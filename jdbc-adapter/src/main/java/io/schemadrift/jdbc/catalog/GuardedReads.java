package io.schemadrift.jdbc.catalog;

import io.schemadrift.jdbc.CatalogSession;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Map;

/** Runs a query on a user's table so that its failure leaves the caller's transaction usable. */
public interface GuardedReads {
  void guarded(CatalogSession session, String sql, CatalogSession.RowHandler handler)
      throws SQLException;

  /** How SQL names each schema, on an engine where its name in quotes may not find it. */
  default Map<String, String> qualifiedSchemas(CatalogSession session) throws SQLException {
    return Map.of();
  }

  /** The guard for any driver: a savepoint, if there is a transaction to protect. */
  static void withSavepoint(CatalogSession session, String sql, CatalogSession.RowHandler handler)
      throws SQLException {
    Connection connection = session.connection();
    if (connection.getAutoCommit() || !connection.getMetaData().supportsSavepoints()) {
      session.query(sql, handler);
      return;
    }
    Savepoint savepoint = connection.setSavepoint();
    try {
      session.query(sql, handler);
    } finally {
      connection.rollback(savepoint);
    }
  }
}
