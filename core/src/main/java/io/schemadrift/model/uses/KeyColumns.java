package io.schemadrift.model.uses;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns that a table's keys and indexes name. */
public final class KeyColumns {
  private KeyColumns() {}

  /**
   * Refuses a key on a column that is not there. What the keys of {@code start} named passes, so
   * that a copy of a table can leave columns out.
   */
  public static void requireListed(Table table, @Nullable Table start) {
    if (start != null
        && start.constraints().equals(table.constraints())
        && start.indexes().equals(table.indexes())) {
      return;
    }
    keysByColumn(table)
        .forEach(
            (column, key) -> {
              if (!lists(table, column)
                  && (start == null || !keysByColumn(start).containsKey(column))) {
                List<String> names = table.columns().stream().map(Column::name).toList();
                String problem = table.name() + " has " + key + ", but no column " + column;
                throw new IllegalArgumentException(
                    Names.notFound(problem, column, names).getMessage());
              }
            });
  }

  /** A key may also name a nested field by its path. */
  private static boolean lists(Table table, String name) {
    return table.findColumn(name).isPresent()
        || table.columns().stream()
            .anyMatch(
                column ->
                    !column.type().members().isEmpty() && name.startsWith(column.name() + "."));
  }

  private static Map<String, Object> keysByColumn(Table table) {
    Map<String, Object> keys = new LinkedHashMap<>();
    for (Constraint key : table.constraints()) {
      key.columns().forEach(column -> keys.putIfAbsent(column, key));
    }
    for (Index index : table.indexes()) {
      // A driver's getIndexInfo gives an expression as a column's name, and sources pass it on.
      index.keys().stream()
          .filter(key -> !key.isExpression() && !key.text().contains("("))
          .forEach(key -> keys.putIfAbsent(key.text(), index));
      index.includedColumns().forEach(column -> keys.putIfAbsent(column, index));
    }
    return keys;
  }
}
