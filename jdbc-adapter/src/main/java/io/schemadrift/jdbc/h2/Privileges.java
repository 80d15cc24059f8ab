package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Quotes;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Marks the tables that a user who is no administrator may not select from. Such a user sees the
 * grants on tables but not those on a schema, so one table of each schema is tried.
 */
final class Privileges {
  private static final String GRANTEES =
      "SELECT ROLE_NAME FROM INFORMATION_SCHEMA.ROLES UNION SELECT USER_NAME FROM INFORMATION_SCHEMA.USERS";

  private static final String GRANTS =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, GRANTEE, PRIVILEGE_TYPE
      FROM INFORMATION_SCHEMA.TABLE_PRIVILEGES
      """;

  static final int NOT_ENOUGH_RIGHTS = 90_096;

  private Privileges() {}

  static void read(CatalogSession session, CatalogDraft catalog) throws SQLException {
    Set<String> grantees = new HashSet<>(Set.of("PUBLIC"));
    session.query(GRANTEES, row -> grantees.add(row.getString(1).toUpperCase(Locale.ROOT)));
    Set<TableName> granted = new HashSet<>();
    ScopedQuery.forTables(
        session,
        catalog,
        GRANTS,
        (table, row) -> {
          if (row.getString("PRIVILEGE_TYPE").equals("SELECT")
              && grantees.contains(row.getString("GRANTEE").toUpperCase(Locale.ROOT))) {
            granted.add(table.name());
          }
        });
    Map<String, Boolean> closedSchemas = new HashMap<>();
    for (TableDraft table : catalog.tables()) {
      if (!granted.contains(table.name()) && table.hasColumns()) {
        Boolean closed = closedSchemas.get(table.name().schema());
        if (closed == null) {
          closed = isRefused(session, table.name());
          closedSchemas.put(table.name().schema(), closed);
        }
        table.builder().trait(Table.Trait.NOT_SELECTABLE, closed);
      }
    }
  }

  /** H2 checks rights when it prepares a query, so nothing has to run. */
  private static boolean isRefused(CatalogSession session, TableName table) throws SQLException {
    session.checkDeadline();
    String name = Quotes.name(table.schema()) + "." + Quotes.name(table.table());
    try {
      session.connection().prepareStatement("SELECT 1 FROM " + name).close();
      return false;
    } catch (SQLException e) {
      return e.getErrorCode() == NOT_ENOUGH_RIGHTS;
    }
  }
}
