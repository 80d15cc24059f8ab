package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.Consumer;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one diff has done so far, directly and through views and models, table by table. */
final class Effects {
  private final Map<String, List<Effect>> byKey = new HashMap<>();
  private final Map<TableName, Table> outputs = new HashMap<>();
  private final IdentityHashMap<Table, Table> reshaped = new IdentityHashMap<>();
  private final IdentityHashMap<Change, Integer> places = new IdentityHashMap<>();

  /** Schemas that only the later snapshot has, and that the differ took for earlier ones. */
  private final Set<String> mapped = new HashSet<>();

  Effects(Diff diff, Set<String> knownSchemas) {
    for (Change change : diff.changes()) {
      places.put(change, places.size());
      if (!knownSchemas.isEmpty() && !knownSchemas.contains(change.schema())) {
        mapped.add(change.schema());
      }
    }
    diff.changes().stream()
        .filter(change -> change.type() == ChangeType.SCHEMA_ADDED)
        .forEach(change -> mapped.remove(change.schema()));
    pass(DirectEffects.of(diff), Optional.empty());
  }

  /** Whether a name as a person wrote it may stand for the other. */
  static boolean mayBeSame(TableName one, TableName other) {
    return ConsumerGraph.key(one).equals(ConsumerGraph.key(other))
        && (one.schema().isEmpty()
            || other.schema().isEmpty()
            || Names.fold(one.schema()).equals(Names.fold(other.schema())));
  }

  Set<String> keys() {
    return byKey.keySet();
  }

  int placeOf(Change change) {
    return places.getOrDefault(change, 0);
  }

  void pass(List<Effect> effects, Optional<Table> output) {
    for (Effect effect : effects) {
      byKey.computeIfAbsent(ConsumerGraph.key(effect.table()), k -> new ArrayList<>()).add(effect);
    }
    output.ifPresent(table -> outputs.put(table.name(), table));
  }

  /** The effects on a table that the consumer can feel. */
  List<Effect> on(TableName table, Consumer consumer) {
    List<Effect> alike = byKey.get(ConsumerGraph.key(table));
    if (alike == null) {
      return List.of();
    }
    boolean exact = consumer.resolver().isPresent() && !table.schema().isEmpty();
    return alike.stream()
        .filter(
            effect ->
                (effect.via().isEmpty() && mapped.contains(effect.table().schema()))
                    || (exact ? effect.table().equals(table) : mayBeSame(effect.table(), table)))
        .filter(effect -> !(consumer.followsRenames() && isRename(effect)))
        .toList();
  }

  private static boolean isRename(Effect effect) {
    ChangeType type = effect.change().type();
    return effect.via().isEmpty()
        && (type == ChangeType.TABLE_RENAMED || type == ChangeType.COLUMN_RENAMED);
  }

  /** The table as the consumer finds it now. What the diff says of it counts before a forecast. */
  Table now(Table before, Consumer consumer) {
    List<Effect> direct =
        on(before.name(), consumer).stream()
            .filter(effect -> effect.via().isEmpty() && !effect.path().isEmpty())
            .toList();
    Table forecast = outputs.getOrDefault(before.name(), before);
    if (direct.isEmpty()) {
      return forecast;
    }
    return consumer.followsRenames()
        ? Reshaping.apply(forecast, direct)
        : reshaped.computeIfAbsent(forecast, table -> Reshaping.apply(table, direct));
  }
}
