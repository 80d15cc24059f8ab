package io.schemadrift.diff.rename;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the guessing of table renames needs to know of one table.
 *
 * @param words the words of its name
 * @param columns the kind of each column's type, by the column's folded name
 */
record TableShape(Table table, List<String> words, Map<String, DataType.Kind> columns, long hash) {
  static TableShape of(Table table) {
    Map<String, DataType.Kind> columns = new HashMap<>();
    table.columns().forEach(column -> columns.put(Names.fold(column.name()), column.type().kind()));
    return new TableShape(table, NameWords.of(table.name().table()), columns, hashOf(table));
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
    return Stream.concat(
            table.constraints().stream().map(Constraint::name),
            table.indexes().stream().map(Index::name))
        .flatMap(Optional::stream)
        .collect(Collectors.toSet());
  }

  /**
   * Keys under which a shortlist finds the tables that this one could be. Those with the {@code
   * schema} stay rare when every tenant has the table.
   */
  List<Object> searchKeys(String schema) {
    Set<Object> keys = new HashSet<>();
    keys.add(hash);
    keys.add(words);
    keys.add(Optional.of(schema));
    keys.add(List.of(schema, hash));
    for (String word : words) {
      keys.add(List.of(hash, word));
      keys.add(List.of(schema, word));
    }
    List<Object> all = new ArrayList<>(keys.size() + columns.size());
    all.addAll(keys);
    all.addAll(columns.keySet());
    return all;
  }
}
