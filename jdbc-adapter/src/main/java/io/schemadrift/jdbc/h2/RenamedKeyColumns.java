package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Mends the columns of keys. After RENAME COLUMN, H2 2.5 keeps the old name in {@code
 * KEY_COLUMN_USAGE} until a restart. {@code CONSTRAINT_COLUMN_USAGE} has the new one, but no order.
 */
final class RenamedKeyColumns {
  private static final String USED_COLUMNS =
      """
      SELECT CONSTRAINT_SCHEMA, CONSTRAINT_NAME, TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME
      FROM INFORMATION_SCHEMA.CONSTRAINT_COLUMN_USAGE
      """;

  private static final String INDEX_ORDER =
      """
      SELECT COLUMN_NAME
      FROM INFORMATION_SCHEMA.INDEX_COLUMNS
      WHERE TABLE_NAME = ?1 AND (INDEX_SCHEMA, INDEX_NAME) IN (
        SELECT INDEX_SCHEMA, INDEX_NAME FROM INFORMATION_SCHEMA.TABLE_CONSTRAINTS
        WHERE TABLE_NAME = ?1 AND CONSTRAINT_SCHEMA = ?2 AND CONSTRAINT_NAME = ?3)
      ORDER BY ORDINAL_POSITION
      """;

  private RenamedKeyColumns() {}

  /** Replaces the names of columns that these keys no longer use. */
  static void mend(CatalogSession session, Map<ObjectName, Constraints.Key> keys)
      throws SQLException {
    Map<ObjectName, List<String>> currentNames = new HashMap<>(2 * keys.size());
    session.query(
        USED_COLUMNS,
        row -> {
          ObjectName name = ObjectName.at(row, 1);
          Constraints.Key key = keys.get(name);
          if (key != null
              && key.table().table().equals(row.getString(4))
              && key.table().schema().equals(row.getString(3))) {
            currentNames.computeIfAbsent(name, unused -> new ArrayList<>(2)).add(row.getString(5));
          }
        });
    for (Map.Entry<ObjectName, Constraints.Key> key : keys.entrySet()) {
      List<String> current = currentNames.get(key.getKey());
      if (current != null && !current.containsAll(key.getValue().columns())) {
        rename(session, key.getKey(), key.getValue(), current);
      }
    }
  }

  private static void rename(
      CatalogSession session, ObjectName constraint, Constraints.Key key, List<String> current)
      throws SQLException {
    List<String> columns = key.columns();
    List<String> newNames = new ArrayList<>(current);
    newNames.removeAll(columns);
    // Several were renamed, or a foreign key to its own table brings those that it refers to.
    if (newNames.size() > 1) {
      List<String> indexed = new ArrayList<>();
      session.query(
          INDEX_ORDER,
          List.of(key.table().table(), constraint.schema(), constraint.name()),
          row -> indexed.add(row.getString("COLUMN_NAME")));
      newNames.sort(
          Comparator.comparingInt(
                  (String name) -> indexed.contains(name) ? indexed.indexOf(name) : indexed.size())
              .thenComparing(Comparator.naturalOrder()));
    }
    columns.replaceAll(
        name -> current.contains(name) || newNames.isEmpty() ? name : newNames.remove(0));
  }
}
