package io.schemadrift.diff.rename;

import io.schemadrift.diff.match.SharedScope;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts what is common in a database, since only what is rare identifies a table. */
final class TableSurvey {
  private static final int TWINS_LOOKED_AT = 8;

  /** The tables with the same column names in one schema, or in all if that is null. */
  private record Twins(long hash, @Nullable String schema) {}

  private final SharedScope scope;
  private final Map<Twins, List<Table>> twinsBefore = new HashMap<>();
  private final Map<Twins, List<Table>> twinsAfter = new HashMap<>();
  private final Map<String, Integer> shapesWithColumn = new HashMap<>();
  private final Map<String, Integer> tablesWithKeyName = new HashMap<>();
  private final Map<String, Integer> tablesWithName = new HashMap<>();

  TableSurvey(SharedScope scope, Stream<TableShape> known) {
    IdentityHashMap<Table, TableShape> shapes = new IdentityHashMap<>();
    known.forEach(shape -> shapes.put(shape.table(), shape));
    this.scope = scope;
    for (Table table : scope.before().tables()) {
      TableShape shape =
          Objects.requireNonNullElseGet(shapes.get(table), () -> TableShape.of(table));
      if (!twinsBefore.containsKey(new Twins(shape.hash(), null))) {
        shape.columns().keySet().forEach(column -> shapesWithColumn.merge(column, 1, Integer::sum));
      }
      add(table, shape.hash(), twinsBefore);
      shape.keyNames().forEach(name -> tablesWithKeyName.merge(name, 1, Integer::sum));
      tablesWithName.merge(Names.fold(table.name().table()), 1, Integer::sum);
    }
    for (Table table : scope.after().tables()) {
      TableShape shape = shapes.get(table);
      add(table, shape == null ? TableShape.hashOf(table) : shape.hash(), twinsAfter);
    }
  }

  private static void add(Table table, long hash, Map<Twins, List<Table>> twins) {
    for (Twins key : List.of(new Twins(hash, null), new Twins(hash, table.name().schema()))) {
      twins.computeIfAbsent(key, k -> new ArrayList<>(1)).add(table);
    }
  }

  int shapesWithColumn(String column) {
    return shapesWithColumn.getOrDefault(column, 1);
  }

  int tablesWithKeyName(String name) {
    return tablesWithKeyName.getOrDefault(name, 0);
  }

  /** How many schemas had a table of this one's name. */
  int tablesNamedLike(TableShape shape) {
    return tablesWithName.getOrDefault(Names.fold(shape.table().name().table()), 0);
  }

  /** Whether the tables are in one schema, and other schemas had a table of either name too. */
  boolean areOfOneTenant(TableShape before, TableShape after) {
    return scope
            .schemas()
            .toAfter(before.table().name().schema())
            .equals(after.table().name().schema())
        && tablesNamedLike(before) + tablesNamedLike(after) > 1;
  }

  /** Some other tables with the columns of either. Those of another tenant are no rivals. */
  List<Table> twinsOf(TableShape before, TableShape after) {
    boolean inSchema = areOfOneTenant(before, after);
    return Stream.concat(
            twinsOf(before, inSchema, twinsBefore), twinsOf(after, inSchema, twinsAfter))
        .toList();
  }

  private static Stream<Table> twinsOf(
      TableShape shape, boolean inSchema, Map<Twins, List<Table>> twins) {
    Twins key = new Twins(shape.hash(), inSchema ? shape.table().name().schema() : null);
    return twins.getOrDefault(key, List.of()).stream()
        .filter(table -> !table.name().equals(shape.table().name()))
        .limit(TWINS_LOOKED_AT);
  }
}
