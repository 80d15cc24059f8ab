package io.schemadrift.jdbc.history;

import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;

/** The SQL for listeners' places in a feed. */
public record CursorRows(Sql sql, String monitor) {

  public Map<String, Long> all() throws SQLException {
    return sql
        .query(
            "SELECT listener, seq FROM schemadrift_history_cursors WHERE monitor = ?",
            row -> Map.entry(row.getString("listener"), row.getLong("seq")),
            monitor)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public int add(String listener, long sequence) throws SQLException {
    return sql.update(
        """
        INSERT INTO schemadrift_history_cursors (monitor, listener, seq) SELECT ?, ?, ?
        WHERE NOT EXISTS (
          SELECT 1 FROM schemadrift_history_cursors WHERE monitor = ? AND listener = ?)""",
        monitor,
        listener,
        sequence,
        monitor,
        listener);
  }

  public int advance(String listener, long sequence) throws SQLException {
    return sql.update(
        "UPDATE schemadrift_history_cursors SET seq = ? WHERE monitor = ? AND listener = ? AND seq < ?",
        sequence,
        monitor,
        listener,
        sequence);
  }

  public int remove(String listener) throws SQLException {
    return sql.update(
        "DELETE FROM schemadrift_history_cursors WHERE monitor = ? AND listener = ?",
        monitor,
        listener);
  }
}
