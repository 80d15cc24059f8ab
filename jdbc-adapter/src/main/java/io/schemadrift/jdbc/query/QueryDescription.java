package io.schemadrift.jdbc.query;

import io.schemadrift.jdbc.catalog.Undo;
import io.schemadrift.jdbc.connect.Connector;
import io.schemadrift.jdbc.connect.Deadline;
import io.schemadrift.jdbc.connect.TimedSession;
import io.schemadrift.jdbc.connect.Visit;
import io.schemadrift.jdbc.duckdb.DuckDbResults;
import io.schemadrift.jdbc.mysql.ConnectorJ;
import io.schemadrift.jdbc.mysql.QuerySettings;
import io.schemadrift.jdbc.postgresql.BoundedTransaction;
import io.schemadrift.jdbc.trino.TrinoReader;
import io.schemadrift.jdbc.trino.TrinoResults;
import io.schemadrift.model.Column;
import io.schemadrift.model.Scope;
import io.schemadrift.model.sql.SqlDialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;

/** Asks a database which columns a query gives. */
public final class QueryDescription {
  private final TimedSession session;
  private final QueryText query;

  private QueryDescription(TimedSession session, QueryText query) {
    this.session = session;
    this.query = query;
  }

  public static List<Column> columns(Connector connector, String sql, Deadline deadline) {
    return new Visit(connector, deadline)
        .run(
            new TimedSession.Request(Scope.all(), Set.of(), true),
            session -> columns(session, sql),
            (failures, e) ->
                e instanceof QueryText.NotOneStatement mistake ? mistake : failures.describing(e));
  }

  private static List<Column> columns(TimedSession session, String sql) throws SQLException {
    session.checkDeadline();
    Connection connection = session.connection();
    if (QuerySettings.applyTo(connection)) {
      QuerySettings settings = QuerySettings.read(session);
      QueryText query = QueryText.of(sql, settings.dialect());
      try (Undo unused = settings.boundLockWaits(session)) {
        return new QueryDescription(session, query).columns();
      }
    }
    if (new TrinoReader().accepts(connection.getMetaData())) {
      return new QueryDescription(session, QueryText.of(sql, SqlDialect.TRINO)).onTrino();
    }
    SqlDialect dialect =
        switch (String.valueOf(connection.getMetaData().getDatabaseProductName())) {
          case "PostgreSQL" -> SqlDialect.POSTGRESQL;
          case "DuckDB" -> SqlDialect.DUCKDB;
          case "H2" -> SqlDialect.H2;
          case "SQLite" -> SqlDialect.SQLITE;
          default -> SqlDialect.ANY;
        };
    QueryDescription description = new QueryDescription(session, QueryText.of(sql, dialect));
    if (!BoundedTransaction.isNeededOn(connection)) {
      return description.columns();
    }
    try (BoundedTransaction transaction = BoundedTransaction.begin(session)) {
      transaction.bound();
      return description.columns();
    }
  }

  private List<Column> columns() throws SQLException {
    List<Column> columns = prepared();
    if (DuckDbResults.isPlaceholder(columns)) {
      throw new SQLException(
          "The types of its parameters are unknown. Cast them, as in CAST(? AS INT)");
    }
    if (!columns.isEmpty()) {
      return columns;
    }
    if (!query.startsAsAQuery()) {
      throw noQuery();
    }
    return runForNoRows();
  }

  private static SQLException noQuery() {
    return new SQLException("The statement gives no columns, so it is no query");
  }

  private List<Column> onTrino() throws SQLException {
    List<Column> columns = prepared();
    if (columns.isEmpty() || (!query.startsAsAQuery() && TrinoResults.isStatus(columns))) {
      throw noQuery();
    }
    try (Statement statement = session.connection().createStatement()) {
      session.cancelWhenOverdue(statement);
      return TrinoResults.withExactTypes(columns, statement, query.sql());
    } finally {
      session.cancelWhenOverdue(null);
    }
  }

  /** Empty if the driver cannot describe a statement that has not run. */
  private List<Column> prepared() throws SQLException {
    Connection connection = session.connection();
    try (PreparedStatement statement =
        ConnectorJ.drives(connection)
            ? ConnectorJ.prepareOnServer(connection, query.sql())
            : connection.prepareStatement(query.sql())) {
      session.cancelWhenOverdue(statement);
      ResultSetMetaData result = statement.getMetaData();
      if (result == null || (!query.startsAsAQuery() && DuckDbResults.isStatus(result))) {
        return List.of();
      }
      return ResultColumns.read(result, connection, !query.mayAddNulls());
    } catch (SQLFeatureNotSupportedException notBeforeItRuns) {
      return List.of();
    } finally {
      session.cancelWhenOverdue(null);
    }
  }

  private List<Column> runForNoRows() throws SQLException {
    String sql = "SELECT * FROM (" + query.sql() + "\n) shape WHERE 1 = 0";
    try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
      session.cancelWhenOverdue(statement);
      try (ResultSet none = statement.executeQuery()) {
        return ResultColumns.read(none.getMetaData(), session.connection(), !query.mayAddNulls());
      }
    } finally {
      session.cancelWhenOverdue(null);
    }
  }
}
