package io.schemadrift.sql;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** DDL before, DDL after, and the diff between them, on a real DuckDB. */
record Story(Snapshot before, Diff diff) {
  static Story of(String ddl, String change) throws SQLException {
    return on("jdbc:duckdb:", ddl, change);
  }

  static Story on(String url, String ddl, String change) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : ddl.split(";", -1)) {
        statement.execute(sql);
      }
      Snapshot before = JdbcSource.of(connection).snapshot();
      for (String sql : change.split(";", -1)) {
        statement.execute(sql);
      }
      return new Story(
          before, Differ.standard().diff(before, JdbcSource.of(connection).snapshot()));
    }
  }

  SqlConsumers.Builder consumers() {
    return SqlConsumers.builder(before);
  }

  /** A line for each affected consumer: its impact, its name and what lies between. */
  List<String> verdicts(SqlConsumers.Builder consumers) {
    return consumers.build().affectedBy(diff).stream()
        .map(
            one ->
                one.impact()
                    + " "
                    + one.name()
                    + (one.via().isEmpty() ? "" : " via " + String.join(", ", one.via())))
        .toList();
  }
}
