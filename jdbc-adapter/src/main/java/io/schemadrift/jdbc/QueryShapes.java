package io.schemadrift.jdbc;

import io.schemadrift.jdbc.connect.Connector;
import io.schemadrift.jdbc.connect.Deadline;
import io.schemadrift.jdbc.connect.Failures;
import io.schemadrift.jdbc.connect.PoolConnector;
import io.schemadrift.jdbc.query.QueryDescription;
import io.schemadrift.jdbc.query.ResultColumns;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Secrets;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * The columns of a query's result as a table, so that a job can guard exactly what it selects.
 *
 * <pre>{@code
 * Table shape = QueryShapes.table(name, connection, "SELECT id, total FROM orders WHERE day = ?");
 * }</pre>
 *
 * <p>A shape knows names, types and some nullability. It has no engine, so it is compared like a
 * declared table. A repeated label gets a suffix, as in {@code id_2}, and an empty one becomes
 * {@code column_3}, by its position. Every method throws {@link SnapshotException} if it fails.
 */
public final class QueryShapes {

  private QueryShapes() {}

  /**
   * The shape of a result. Nullability is as the driver reports it, and most drivers overlook the
   * nulls of an outer join.
   */
  public static Table table(TableName name, ResultSetMetaData result) {
    Objects.requireNonNull(result, "result");
    try {
      return shape(name, ResultColumns.read(result));
    } catch (SQLException e) {
      throw new Failures(new Deadline(Deadline.DEFAULT_TIMEOUT), new Secrets()).describing(e);
    }
  }

  /** Like {@link #table(TableName, Connection, String, Duration)}, within 60 seconds. */
  public static Table table(TableName name, Connection connection, String sql) {
    return table(name, connection, sql, Deadline.DEFAULT_TIMEOUT);
  }

  /**
   * The shape of a query, which is prepared but not run. The connection stays the caller's, and its
   * settings and its open transaction are left as they were. DuckDB alone may abort that
   * transaction if the query is wrong.
   *
   * @param sql one statement, which may have {@code ?} parameters
   * @throws IllegalArgumentException if {@code sql} holds no statement or several, or if the
   *     timeout is not positive
   */
  public static Table table(TableName name, Connection connection, String sql, Duration timeout) {
    Objects.requireNonNull(connection, "connection");
    return describe(name, new Connector.Borrowed(connection), sql, timeout);
  }

  /** Like {@link #table(TableName, DataSource, String, Duration)}, within 60 seconds. */
  public static Table table(TableName name, DataSource dataSource, String sql) {
    return table(name, dataSource, sql, Deadline.DEFAULT_TIMEOUT);
  }

  /** Like {@link #table(TableName, Connection, String, Duration)}, on a connection of its own. */
  public static Table table(TableName name, DataSource dataSource, String sql, Duration timeout) {
    Objects.requireNonNull(dataSource, "dataSource");
    return describe(name, PoolConnector.of(dataSource), sql, timeout);
  }

  private static Table describe(TableName name, Connector connector, String sql, Duration timeout) {
    Objects.requireNonNull(sql, "sql");
    return shape(name, QueryDescription.columns(connector, sql, new Deadline(timeout)));
  }

  private static Table shape(TableName name, List<Column> columns) {
    Table.Builder shape = Table.builder(name).columnOrder(ColumnOrder.FREE).columns(columns);
    // Only where it is needed, so that any other shape's file still opens in the first release.
    if (columns.stream().anyMatch(column -> column.facts().containsKey(Fact.DRIVER_TYPE))) {
      shape.knows(Fact.DRIVER_TYPE);
    }
    return shape.build();
  }
}
