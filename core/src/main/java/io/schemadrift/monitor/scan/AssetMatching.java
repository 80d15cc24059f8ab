package io.schemadrift.monitor.scan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.state.TrackedAsset;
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
 * Which watched asset each table of a new snapshot is. It follows the differ, but cannot go by its
 * changes alone: a differ may ignore renames, letter case or a schema's new name.
 */
final class AssetMatching {
  private final Map<TableName, TrackedAsset> unmatchedAssets = new HashMap<>();
  private final Map<TableName, Table> unmatchedTables = new HashMap<>();
  private final Map<TableName, TrackedAsset> byNewName = new HashMap<>();
  private final Set<TableName> dropped = new HashSet<>();
  private final Set<TableName> created = new HashSet<>();

  AssetMatching(State before, Snapshot after, List<Change> changes) {
    before.watched().forEach(asset -> unmatchedAssets.put(asset.name(), asset));
    after.tables().forEach(table -> unmatchedTables.put(table.name(), table));
    for (Change change : changes) {
      switch (change.type()) {
        case TABLE_RENAMED -> match(nameBefore(change), change.table().orElseThrow());
        case TABLE_DROPPED -> dropped.add(nameBefore(change));
        case TABLE_CREATED -> created.add(change.table().orElseThrow());
        default -> {}
      }
    }
    matchBy(Table::name);
    Scope earlier = before.frame().scope();
    Predicate<Table> inBoth = t -> earlier.contains(t.name()) && after.scope().contains(t.name());
    matchBy(AssetMatching::identity);
    matchBy(table -> inBoth.test(table) ? Names.fold(table.name().toString()) : null);
    matchBy(table -> inBoth.test(table) ? Names.fold(table.name().table()) : null);
  }

  static TableName nameBefore(Change change) {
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
        group(unmatchedAssets.values().stream().map(asset -> asset.table().get()), dropped, key);
    group(unmatchedTables.values().stream(), created, key)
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
    byNewName.put(after, Objects.requireNonNull(unmatchedAssets.remove(before)));
    unmatchedTables.remove(after);
  }

  @Nullable TrackedAsset assetOf(TableName newName) {
    return byNewName.get(newName);
  }

  boolean hasSurvivors() {
    return !byNewName.isEmpty();
  }

  /** The watched assets that the snapshot does not have. */
  Collection<TrackedAsset> missing() {
    return unmatchedAssets.values();
  }

  boolean reportedDropped(TableName name) {
    return dropped.contains(name);
  }

  boolean reportedCreated(TableName name) {
    return created.contains(name);
  }
}
