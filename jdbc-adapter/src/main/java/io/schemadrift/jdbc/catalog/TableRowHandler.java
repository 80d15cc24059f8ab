package io.schemadrift.jdbc.catalog;

import io.schemadrift.jdbc.CatalogSession;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a catalog's row together with the table that it is about.
 *
 * @param <T> what a reader keeps of a table
 */
@FunctionalInterface
public interface TableRowHandler<T> {
  void accept(T table, ResultSet row) throws SQLException;

  /** A handler for all rows of a query, which skips those of a table that is not being read. */
  default CatalogSession.RowHandler findingTableBy(Lookup<T> lookup) {
    return row -> {
      T table = lookup.tableOf(row);
      if (table != null) {
        accept(table, row);
      }
    };
  }

  /** Finds the table that a row is about. */
  @FunctionalInterface
  interface Lookup<T> {
    @Nullable T tableOf(ResultSet row) throws SQLException;
  }
}
