package io.schemadrift.diff.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which earlier table each table of a new snapshot is. It follows the differ, but cannot go by its
 * changes alone: a differ may ignore renames, letter case or a schema's new name.
 *
 * @param <T> what holds an earlier table
 */
public final class Succession<T> {
  private final Function<T, Table> tableOf;
  private final Map<TableName, T> unmatchedBefore = new HashMap<>();
  private final Map<TableName, Table> unmatchedAfter = new HashMap<>();
  private final Map<TableName, T> byNewName = new HashMap<>();
  private final Set<TableName> dropped = new HashSet<>();
  private final Set<TableName> created = new HashSet<>();

  public Succession(
      List<T> before,
      Function<T, Table> tableOf,
      Scope earlier,
      Snapshot after,
      List<Change> changes) {
    this.tableOf = tableOf;
    before.forEach(holder -> unmatchedBefore.put(tableOf.apply(holder).name(), holder));
    after.tables().forEach(table -> unmatchedAfter.put(table.name(), table));
    for (Change change : changes) {
      switch (change.type()) {
        case TABLE_RENAMED -> match(nameBefore(change), change.table().orElseThrow());
        case TABLE_DROPPED -> dropped.add(nameBefore(change));
        case TABLE_CREATED -> created.add(change.table().orElseThrow());
        default -> {}
      }
    }
    matchBy(Table::name);
    Predicate<Table> inBoth = t -> earlier.contains(t.name()) && after.scope().contains(t.name());
    matchBy(Succession::identity);
    matchBy(table -> inBoth.test(table) ? Names.fold(table.name().toString()) : null);
    matchBy(table -> inBoth.test(table) ? Names.fold(table.name().table()) : null);
  }

  public static TableName nameBefore(Change change) {
    return change.tableBefore().orElseThrow().name();
  }

  private static @Nullable Object identity(Table table) {
    if (table.uuid().isPresent()) {
      return table.uuid();
    }
    return table.origin().isPresent() && table.identity().isPresent()
        ? List.of(table.origin(), table.identity())
        : null;
  }

  /**
   * Matches those whose key is equal and unique on both sides, unless the differ told them apart.
   */
  private void matchBy(Function<Table, @Nullable Object> key) {
    Map<Optional<Object>, List<TableName>> earlier =
        group(unmatchedBefore.values().stream().map(tableOf), dropped, key);
    group(unmatchedAfter.values().stream(), created, key)
        .forEach(
            (value, later) -> {
              List<TableName> candidates = earlier.getOrDefault(value, List.of());
              if (value.isPresent() && candidates.size() == 1 && later.size() == 1) {
                match(candidates.get(0), later.get(0));
              }
            });
  }

  private static Map<Optional<Object>, List<TableName>> group(
      Stream<Table> tables, Set<TableName> except, Function<Table, @Nullable Object> key) {
    return tables
        .filter(table -> !except.contains(table.name()))
        .collect(groupingBy(key.andThen(Optional::ofNullable), mapping(Table::name, toList())));
  }

  private void match(TableName before, TableName after) {
    byNewName.put(after, Objects.requireNonNull(unmatchedBefore.remove(before)));
    unmatchedAfter.remove(after);
  }

  public @Nullable T earlierOf(TableName newName) {
    return byNewName.get(newName);
  }

  public boolean hasSurvivors() {
    return !byNewName.isEmpty();
  }

  /** The earlier tables that the snapshot does not have. */
  public Collection<T> missing() {
    return unmatchedBefore.values();
  }

  public boolean reportedDropped(TableName name) {
    return dropped.contains(name);
  }

  public boolean reportedCreated(TableName name) {
    return created.contains(name);
  }
}
