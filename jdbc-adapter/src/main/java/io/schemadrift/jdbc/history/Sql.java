package io.schemadrift.jdbc.history;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs statements with bound values on one connection, and prepares each of them once. */
public final class Sql {
  private static final int BATCH = 1_000;

  /** Reads the row that a result set stands on. */
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  final Dialect dialect;
  final Connection connection;
  private final int timeoutSeconds;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Sql(Connection connection, int timeoutSeconds) throws SQLException {
    this.timeoutSeconds = timeoutSeconds;
    this.connection = connection;
    dialect = Dialect.of(connection);
  }

  <T> List<T> query(String sql, Row<T> reader, @Nullable Object... values) throws SQLException {
    List<T> results = new ArrayList<>();
    try (ResultSet rows = bound(sql, values).executeQuery()) {
      while (rows.next()) {
        results.add(reader.read(rows));
      }
    }
    return results;
  }

  /** The first column of the first row, if there is a row. */
  Optional<Long> number(String sql, @Nullable Object... values) throws SQLException {
    return query(sql, row -> row.getLong(1), values).stream().findFirst();
  }

  int update(String sql, @Nullable Object... values) throws SQLException {
    return bound(sql, values).executeUpdate();
  }

  <T> void batch(
      String sql, Collection<T> items, Function<T, List<? extends @Nullable Object>> values)
      throws SQLException {
    int added = 0;
    for (T item : items) {
      PreparedStatement statement = bound(sql, values.apply(item).toArray());
      statement.addBatch();
      if (++added % BATCH == 0 || added == items.size()) {
        statement.executeBatch();
      }
    }
  }

  private PreparedStatement bound(String sql, @Nullable Object[] values) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
      // H2 would keep a timeout for the whole session. It and SQLite time out on locks anyway.
      if (dialect == Dialect.POSTGRESQL) {
        statement.setQueryTimeout(timeoutSeconds);
      }
    }
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof Number number) {
        statement.setLong(i + 1, number.longValue());
      } else {
        statement.setString(i + 1, (String) values[i]);
      }
    }
    return statement;
  }

  void closeStatements() throws SQLException {
    List<PreparedStatement> open = List.copyOf(prepared.values());
    prepared.clear();
    for (PreparedStatement statement : open) {
      statement.close();
    }
  }
}
