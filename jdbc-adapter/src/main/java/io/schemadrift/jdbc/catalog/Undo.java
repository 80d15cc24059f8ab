package io.schemadrift.jdbc.catalog;

import io.schemadrift.jdbc.CatalogSession;
import java.sql.SQLException;
import java.sql.Statement;

/** Puts a connection back as it was when closed, also after a failure or the timeout. */
public interface Undo extends AutoCloseable {
  @Override
  void close() throws SQLException;

  /** Runs a statement, and returns what runs its opposite. */
  static Undo after(CatalogSession session, String statement, String opposite) throws SQLException {
    run(session, statement);
    return () -> run(session, opposite);
  }

  /** Runs a statement that the deadline must neither refuse nor cancel. */
  static void run(CatalogSession session, String sql) throws SQLException {
    try (Statement statement = session.connection().createStatement()) {
      statement.execute(sql);
    }
  }
}
