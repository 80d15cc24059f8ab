package io.schemadrift.diff.rename;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * What the guessing of table renames needs to know of one table.
 *
 * @param words the words of its name
 * @param columns the numbers of its columns' folded names, ascending and each once
 * @param kinds the kind of each of those columns' types
 * @param inOrder the same numbers, one for each column of the table
 */
@SuppressWarnings("ArrayRecordComponent") // Thousands are alive at once, and none is compared.
record TableShape(
    Table table,
    List<String> words,
    int[] columns,
    DataType.Kind[] kinds,
    int[] inOrder,
    long hash) {
  static TableShape of(Table table, Numbering columnNames) {
    List<Column> all = table.columns();
    int[] inOrder = new int[all.size()];
    Arrays.setAll(inOrder, i -> columnNames.of(Names.fold(all.get(i).name())));
    int[] columns = ascending(inOrder);
    DataType.Kind[] kinds = new DataType.Kind[columns.length];
    for (int i = 0; i < inOrder.length; i++) {
      kinds[Arrays.binarySearch(columns, inOrder[i])] = all.get(i).type().kind();
    }
    return new TableShape(
        table, NameWords.of(table.name().table()), columns, kinds, inOrder, hashOf(table));
  }

  private static int[] ascending(int[] numbers) {
    int[] sorted = numbers.clone();
    Arrays.sort(sorted);
    int distinct = 0;
    for (int number : sorted) {
      if (distinct == 0 || sorted[distinct - 1] != number) {
        sorted[distinct++] = number;
      }
    }
    return distinct == sorted.length ? sorted : Arrays.copyOf(sorted, distinct);
  }

  boolean has(int column) {
    return Arrays.binarySearch(columns, column) >= 0;
  }

  /** The share of the columns that both have. One of another kind counts half. */
  double overlap(TableShape other) {
    double shared = 0;
    for (int i = 0; i < columns.length; i++) {
      int there = Arrays.binarySearch(other.columns, columns[i]);
      if (there >= 0) {
        shared += kinds[i] == other.kinds[there] ? 1 : 0.5;
      }
    }
    return 2 * shared / Math.max(1, columns.length + other.columns.length);
  }

  /** Equal for tables with the same column names in any order. */
  static long hashOf(Table table) {
    long hash = 0;
    for (Column column : table.columns()) {
      long mixed = Names.fold(column.name()).hashCode() * 0x9E3779B97F4A7C15L;
      hash += (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
    }
    return hash;
  }

  /** The names of its constraints and indexes, which a rename usually leaves as they are. */
  Set<String> keyNames() {
    Set<String> names = new HashSet<>();
    for (Constraint constraint : table.constraints()) {
      constraint.name().ifPresent(names::add);
    }
    for (Index index : table.indexes()) {
      index.name().ifPresent(names::add);
    }
    return names;
  }

  /**
   * Keys under which a shortlist finds the tables that this one could be. Those with the {@code
   * schema} stay rare when every tenant has the table.
   */
  int[] searchKeys(String schema, ToIntFunction<Object> numberBesideColumns) {
    Set<Object> keys = new HashSet<>();
    keys.add(hash);
    keys.add(words);
    keys.add(Optional.of(schema));
    keys.add(List.of(schema, hash));
    for (String word : words) {
      keys.add(List.of(hash, word));
      keys.add(List.of(schema, word));
    }
    int[] all = Arrays.copyOf(columns, columns.length + keys.size());
    int next = columns.length;
    for (Object key : keys) {
      all[next++] = numberBesideColumns.applyAsInt(key);
    }
    return all;
  }
}
