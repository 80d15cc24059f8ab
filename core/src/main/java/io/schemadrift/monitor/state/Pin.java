package io.schemadrift.monitor.state;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.history.LastKnown;
import io.schemadrift.diff.history.LastKnownObjects;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.Asset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * A pinned baseline.
 *
 * @param objects a snapshot of its objects alone
 * @param dropped its tables that have been dropped since, whether or not they came back
 */
public record Pin(
    Set<String> schemas, Map<UUID, StoredTable> tables, Snapshot objects, Set<UUID> dropped) {
  public static Pin at(State state) {
    return new Pin(
        Set.copyOf(state.frame().schemas()),
        state.watched().collect(Collectors.toMap(TrackedAsset::id, TrackedAsset::table)),
        state.frame(),
        Set.of());
  }

  /** How the state differs from this baseline. */
  public List<Change> outstanding(State state, Differ differ) {
    // The tables keep the origin that they were pinned with, which may be none.
    Snapshot pinned =
        State.frameOf(state.frame(), schemas)
            .origin(null)
            .objects(objects.objectKinds(), objects.objects())
            .tables(tables.values().stream().map(StoredTable::get).toList())
            .build();
    List<Change> changes = new ArrayList<>(differ.diffOverTime(pinned, state.snapshot()).changes());
    Set<TableName> recreated =
        changes.stream()
            .filter(change -> change.type() == ChangeType.TABLE_RECREATED)
            .flatMap(change -> change.table().stream())
            .collect(Collectors.toSet());
    for (UUID id : new TreeSet<>(dropped)) {
      Table was = Objects.requireNonNull(tables.get(id)).get();
      TrackedAsset now = state.asset(id);
      if (now.isWatched() && was.kind() != Table.Kind.VIEW && !recreated.contains(now.name())) {
        changes.add(Comeback.recreation(was, now.table().get(), differ));
      }
    }
    return changes;
  }

  /**
   * This baseline after a scan. It follows the scope, and learns what it did not know.
   *
   * @param baselined the assets that a wider scope brought in
   */
  public Pin following(State before, State after, Set<UUID> baselined, Differ differ) {
    Scope scope = after.frame().scope();
    Map<UUID, StoredTable> kept = new HashMap<>();
    Set<UUID> gone = new HashSet<>();
    tables.forEach(
        (id, pinned) -> {
          TrackedAsset now = after.asset(id);
          if (now.status() != Asset.Status.OUT_OF_SCOPE && scope.contains(pinned.get().name())) {
            kept.put(
                id, StoredTable.of(LastKnown.NO_RENAMES.fill(pinned.get(), now.table().get())));
            if (dropped.contains(id) || now.dropRecorded()) {
              gone.add(id);
            }
          }
        });
    baselined.forEach(id -> kept.put(id, after.asset(id).table()));
    Set<String> keptSchemas = new HashSet<>(schemas);
    keptSchemas.removeIf(schema -> !scope.containsSchema(schema));
    after.frame().schemas().stream()
        .filter(schema -> !before.frame().scope().containsSchema(schema))
        .forEach(keptSchemas::add);
    Snapshot widened =
        objects.toBuilder()
            .scope(scope)
            .objects(
                objects.objectKinds(),
                LastKnownObjects.widened(objects, before.frame().scope(), after.frame()))
            .build();
    Pin next = new Pin(keptSchemas, kept, LastKnownObjects.learn(widened, after.frame()), gone);
    // With no drift the two are alike, and the newer has the identities that hold now.
    return next.outstanding(after, differ).isEmpty() ? at(after) : next;
  }
}
