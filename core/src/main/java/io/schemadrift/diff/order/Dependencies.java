package io.schemadrift.diff.order;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.order.Milestone.State;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says what each change waits for. Schemas and extensions need no rule, as their phases do it. */
final class Dependencies {
  private final Uses earlier = new Uses();
  private final Uses later = new Uses();
  private final Splits splits;
  private final ColumnDependencies columns;

  private Dependencies(List<Change> changes, Splits splits) {
    this.splits = splits;
    columns = new ColumnDependencies(changes, earlier, later);
    for (Change change : changes) {
      oldTables(change).forEach(table -> know(earlier, table, change.oldColumnPath()));
      change.table().ifPresent(table -> know(later, table, change.columnPath()));
      change.objectBefore().map(Thing::object).ifPresent(earlier::know);
      change.objectAfter().map(Thing::object).ifPresent(later::know);
      ColumnDependencies.redefinedType(change).ifPresent(later::know);
    }
  }

  static Graph among(List<Change> changes, Splits splits) {
    Dependencies dependencies = new Dependencies(changes, splits);
    Graph graph = new Graph(changes);
    changes.forEach(change -> dependencies.of(change).addTo(graph));
    return graph;
  }

  private static void know(Uses side, TableName table, List<String> path) {
    side.know(Thing.table(table));
    if (!path.isEmpty()) {
      side.know(Thing.column(table, path.get(0)));
    }
  }

  /** In a mapped schema a table has two old names, and SQL text has the snapshot's. */
  private static List<TableName> oldTables(Change change) {
    return Stream.of(change.oldTable(), change.tableBefore().map(Table::name))
        .flatMap(Optional::stream)
        .distinct()
        .toList();
  }

  private Waits of(Change change) {
    Waits waits = new Waits();
    passNames(change, waits);
    if (change.type().isOfObject()) {
      ofObject(change, waits);
    }
    change.table().ifPresent(table -> inTable(change, table, waits));
    return waits;
  }

  /** A temporary name is the one that is taken first and given up later. */
  private void passNames(Change change, Waits waits) {
    for (Thing name : HeldNames.vacated(change)) {
      if (splits.isTemporary(name)) {
        waits.after(State.EXISTS, name);
      } else {
        waits.before(State.FREE, name);
      }
    }
    for (Thing name : HeldNames.taken(change)) {
      if (splits.isTemporary(name)) {
        waits.before(State.EXISTS, name);
      } else {
        waits.after(State.FREE, name);
      }
    }
  }

  private void inTable(Change change, TableName table, Waits waits) {
    Thing self = Thing.table(table);
    if (splits.isPartOfADrop(change)) {
      // The table that has this name afterwards, if any, is another.
      waits.releases(List.of(self, HeldNames.of(table)));
    } else if (change.type() != ChangeType.TABLE_DROPPED) {
      waits.after(State.EXISTS, self);
    }
    switch (change.type()) {
      case TABLE_CREATED -> {
        waits.before(State.EXISTS, self);
        change.tableAfter().map(later::of).ifPresent(waits::needs);
      }
      case TABLE_RENAMED -> {
        waits.before(State.EXISTS, self);
        waits.after(State.UNREAD, Thing.table(change.oldTable().orElseThrow()));
        waits.after(State.UNUSED, HeldNames.of(change.oldTable().orElseThrow()));
      }
      case TABLE_DROPPED -> drop(change, waits);
      case TABLE_KIND_CHANGED -> {
        drop(change, waits);
        waits.before(State.DEFINED, self);
        change.tableAfter().map(later::of).ifPresent(waits::needs);
      }
      case VIEW_DEFINITION_CHANGED -> {
        waits.before(State.DEFINED, self);
        columns.lostBy(table).forEach(column -> waits.after(State.UNUSED, column));
        change.tableBefore().map(earlier::ofQuery).ifPresent(waits::stopsReading);
        change.tableAfter().map(later::ofQuery).ifPresent(waits::needs);
      }
      case TABLE_OPTION_CHANGED -> {
        change.tableBefore().map(earlier::ofOptions).ifPresent(waits::releases);
        change.tableAfter().map(later::ofOptions).ifPresent(waits::needs);
      }
      case CONSTRAINT_REMOVED, INDEX_REMOVED -> removeKey(change, table, waits);
      case CONSTRAINT_ADDED, INDEX_ADDED -> addKey(change, table, waits);
      default -> {
        if (!change.columnPath().isEmpty()) {
          columns.add(change, table, waits);
        }
      }
    }
  }

  private void drop(Change change, Waits waits) {
    for (TableName name : oldTables(change)) {
      waits.after(State.UNUSED, Thing.table(name));
      waits.before(State.DROPPED, Thing.table(name));
    }
    change.tableBefore().map(earlier::of).ifPresent(waits::releases);
    change.tableBefore().map(earlier::ofQuery).ifPresent(waits::stopsReading);
  }

  private void removeKey(Change change, TableName table, Waits waits) {
    TableName old = change.oldTable().orElseThrow();
    waits.releases(usedByKey(change, old, earlier));
    if (Phase.of(change) == Phase.DROP_KEY) {
      waits.after(State.UNUSED, Thing.keys(old));
      waits.before(State.CLEARED, Thing.keys(table));
    }
  }

  private void addKey(Change change, TableName table, Waits waits) {
    waits.needs(usedByKey(change, table, later));
    waits.after(State.DEFINED, Thing.table(table));
    waits.after(State.CLEARED, Thing.keys(table));
    if (Phase.of(change) == Phase.ADD_KEY) {
      waits.before(State.EXISTS, Thing.keys(table));
    }
  }

  private static List<Thing> usedByKey(Change change, TableName table, Uses side) {
    return change
        .constraint()
        .map(constraint -> side.of(constraint, table))
        .or(() -> change.index().map(index -> side.of(index, table)))
        .orElse(List.of());
  }

  private void ofObject(Change change, Waits waits) {
    Thing self = Thing.object(change.object().orElseThrow());
    if (change.type() == ChangeType.OBJECT_RENAMED) {
      waits.before(State.EXISTS, self);
      return;
    }
    if (change.type() == ChangeType.OBJECT_DROPPED) {
      waits.after(State.UNUSED, self);
      // A dropped table's triggers and policies are in no diff, so only the object tells of them.
      change
          .object()
          .orElseThrow()
          .usedBy()
          .forEach(user -> waits.after(State.DROPPED, Thing.table(user)));
    } else if (change.type() == ChangeType.OBJECT_CREATED) {
      waits.before(State.EXISTS, self);
    } else {
      waits.after(State.EXISTS, self);
      waits.before(State.DEFINED, self);
      if (cannotBeReplaced(change)) {
        waits.after(State.UNUSED, self);
      }
    }
    List<Thing> needed = change.objectAfter().map(later::of).orElse(List.of());
    List<Thing> released =
        new ArrayList<>(change.objectBefore().map(earlier::of).orElse(List.of()));
    // An engine lets a column be retyped under a routine, which can then wait for the new type.
    if (self.kind() == Thing.Kind.ROUTINE) {
      released.removeAll(Set.copyOf(needed));
    }
    waits.needs(needed);
    waits.releases(released);
  }

  /** A routine with other parameters or another result must be dropped and created. */
  private static boolean cannotBeReplaced(Change change) {
    return change.aspects().contains("signature")
        || change.aspects().contains(ObjectAttribute.RESULT.id());
  }
}
