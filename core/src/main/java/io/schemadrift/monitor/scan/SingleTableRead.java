package io.schemadrift.monitor.scan;

import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Mentions;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.state.TrackedAsset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Decides whether reading one table is enough, or whether only a full scan can tell what it means.
 */
final class SingleTableRead {
  private SingleTableRead() {}

  /** The state's snapshot with the table as it was just read, or empty if a full scan is needed. */
  static Optional<Snapshot> merge(State state, TrackedAsset asset, Snapshot read) {
    Table was = asset.table().get();
    Table now =
        read.tables().stream().filter(t -> t.name().equals(asset.name())).findAny().orElse(null);
    if (now == null
        || !read.database().equals(state.frame().database())
        || !isSameObject(was, now)
        || mayHaveFollowedRename(was, now)
        || !hasSameObjects(state.frame().restrict(read.scope()), read)) {
      return Optional.empty();
    }
    List<Table> tables =
        new ArrayList<>(state.watched().map(other -> other.table().get()).toList());
    tables.removeIf(other -> other.name().equals(asset.name()));
    if (mayHaveRenamed(was.columns(), now.columns())
        && tables.stream().anyMatch(other -> mayReferTo(other, asset.name()))) {
      return Optional.empty();
    }
    tables.add(now);
    Snapshot.Builder merged = state.frame().toBuilder().tables(tables);
    read.warnings().forEach(merged::warning);
    return Optional.of(merged.build());
  }

  /** An object may serve other tables too, so its change takes a full scan. */
  private static boolean hasSameObjects(Snapshot was, Snapshot now) {
    return was.objectKinds().equals(now.objectKinds()) && was.objects().equals(now.objects());
  }

  private static boolean isSameObject(Table was, Table now) {
    return was.kind() == now.kind()
        && was.engine().equals(now.engine())
        && was.origin().equals(now.origin())
        && was.identity().equals(now.identity())
        && was.uuid().equals(now.uuid());
  }

  /** A view's text and a foreign key hold other tables' names, as those are now. */
  private static boolean mayHaveFollowedRename(Table was, Table now) {
    return (now.viewDefinition().isKnown() && !now.viewDefinition().equals(was.viewDefinition()))
        || now.constraints().stream()
            .anyMatch(c -> c.referencedTable().isPresent() && !was.constraints().contains(c));
  }

  /** A rename is possible if one column's place is lost and another's is new, at any depth. */
  private static boolean mayHaveRenamed(List<Column> before, List<Column> after) {
    Set<List<Object>> earlier = places(before, List.of(), new HashSet<>());
    Set<List<Object>> later = places(after, List.of(), new HashSet<>());
    return !later.containsAll(earlier) && !earlier.containsAll(later);
  }

  private static Set<List<Object>> places(
      List<Column> columns, List<Object> parent, Set<List<Object>> places) {
    for (Column column : columns) {
      List<Object> place = List.of(parent, column.name(), column.identity());
      places.add(place);
      places(column.type().members(), place, places);
    }
    return places;
  }

  private static boolean mayReferTo(Table other, TableName target) {
    return other.constraints().stream()
            .flatMap(constraint -> constraint.referencedTable().stream())
            .anyMatch(referenced -> referenced.table().equalsIgnoreCase(target.table()))
        || other
            .viewDefinition()
            .value()
            .map(sql -> new Mentions(sql).names(target.table()))
            .orElse(false);
  }
}
