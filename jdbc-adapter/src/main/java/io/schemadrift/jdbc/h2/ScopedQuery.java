package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.ScopeCondition;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.catalog.TableRowHandler;
import java.sql.SQLException;

/** Runs a query whose first columns are TABLE_SCHEMA and TABLE_NAME, for the tables in scope. */
final class ScopedQuery {
  private ScopedQuery() {}

  static void run(CatalogSession session, String sql, CatalogSession.RowHandler handler)
      throws SQLException {
    ScopeCondition inScope = ScopeCondition.of(session.scope(), "TABLE_SCHEMA", "TABLE_NAME");
    session.query(sql + "WHERE " + inScope.sql(), inScope.parameters(), handler);
  }

  /** Hands over the rows of those tables that the catalog has. */
  static void forTables(
      CatalogSession session, CatalogDraft catalog, String sql, TableRowHandler<TableDraft> handler)
      throws SQLException {
    run(
        session,
        sql,
        handler.findingTableBy(row -> catalog.find(row.getString(1), row.getString(2))));
  }
}
