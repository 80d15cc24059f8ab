package io.schemadrift.jdbc.history;

import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.StoredState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The SQL for a monitor's version and documents. */
public record StateRows(Sql sql, String monitor) {

  public long version() throws SQLException {
    return sql.number("SELECT version FROM schemadrift_history_monitors WHERE monitor = ?", monitor)
        .orElse(StoredState.NO_VERSION);
  }

  public StoredState state() throws SQLException {
    // One statement sees one moment, at any isolation level.
    List<Map.Entry<String, String>> rows =
        sql.query(
            """
            SELECT 'd' || name, document FROM schemadrift_history_documents WHERE monitor = ?
            UNION ALL
            SELECT 'v', CAST(version AS varchar(20)) FROM schemadrift_history_monitors
            WHERE monitor = ?""",
            row -> Map.entry(row.getString(1), row.getString(2)),
            monitor,
            monitor);
    long version = StoredState.NO_VERSION;
    Map<String, String> documents = new HashMap<>();
    for (Map.Entry<String, String> row : rows) {
      if (row.getKey().startsWith("d")) {
        documents.put(row.getKey().substring(1), row.getValue());
      } else {
        version = Long.parseLong(row.getValue());
      }
    }
    return StoredState.of(version, documents);
  }

  public boolean commit(Commit commit) throws SQLException {
    if (!claim(commit)) {
      return false;
    }
    List<String> replaced = new ArrayList<>(commit.removedDocuments());
    if (commit.expectedVersion() != StoredState.NO_VERSION) {
      replaced.addAll(commit.documents().keySet());
    }
    sql.batch(
        "DELETE FROM schemadrift_history_documents WHERE monitor = ? AND name = ?",
        replaced,
        name -> List.of(monitor, name));
    sql.batch(
        "INSERT INTO schemadrift_history_documents (monitor, name, document) VALUES (?, ?, ?)",
        commit.documents().entrySet(),
        document -> List.of(monitor, document.getKey(), document.getValue()));
    new EntryRows(sql, monitor).append(commit);
    return true;
  }

  /** The compare-and-set. Its row lock makes every other commit of this monitor wait, and lose. */
  private boolean claim(Commit commit) throws SQLException {
    int rows =
        commit.expectedVersion() == StoredState.NO_VERSION
            ? sql.update(
                """
                INSERT INTO schemadrift_history_monitors (monitor, version) SELECT ?, ?
                WHERE NOT EXISTS (SELECT 1 FROM schemadrift_history_monitors WHERE monitor = ?)""",
                monitor,
                commit.newVersion(),
                monitor)
            : sql.update(
                "UPDATE schemadrift_history_monitors SET version = ? WHERE monitor = ? AND version = ?",
                commit.newVersion(),
                monitor,
                commit.expectedVersion());
    return rows == 1;
  }
}
