package io.schemadrift.diff.order;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.order.Milestone.State;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says what the change of a column waits for. It must be given the changes in their order. */
final class ColumnDependencies {
  private final Uses earlier;
  private final Uses later;

  /** A redefined view's columns change with its query, and so it waits in their stead. */
  private final Map<TableName, List<Thing>> lostByViews = new HashMap<>();

  private final Map<TableName, Thing> lastPlaced = new HashMap<>();

  ColumnDependencies(List<Change> changes, Uses earlier, Uses later) {
    this.earlier = earlier;
    this.later = later;
    changes.stream()
        .filter(change -> change.type() == ChangeType.VIEW_DEFINITION_CHANGED)
        .forEach(view -> lostByViews.put(view.table().orElseThrow(), new ArrayList<>()));
    for (Change change : changes) {
      if (takesAway(change) || change.type() == ChangeType.COLUMN_RENAMED) {
        change.table().map(lostByViews::get).ifPresent(lost -> lost.add(oldColumn(change)));
      }
    }
  }

  /** The columns that a redefined view loses, renames or retypes. */
  List<Thing> lostBy(TableName view) {
    return lostByViews.getOrDefault(view, List.of());
  }

  /** A named type's new label or check is no change of the type, but of each column that has it. */
  static Optional<Thing> redefinedType(Change change) {
    Optional<String> spelling = change.columnAfter().map(column -> column.type().spelling());
    if (change.type() != ChangeType.COLUMN_TYPE_CHANGED
        || !spelling.equals(change.columnBefore().map(column -> column.type().spelling()))) {
      return Optional.empty();
    }
    return spelling
        .flatMap(sql -> SqlNames.in(sql).stream().findFirst())
        .filter(name -> name.parts().size() == 2)
        .map(name -> new Thing(Thing.Kind.OBJECT, name.parts()));
  }

  private static boolean takesAway(Change change) {
    return switch (change.type()) {
      case COLUMN_REMOVED, COLUMN_RECREATED, COLUMN_TYPE_CHANGED -> true;
      default -> false;
    };
  }

  private static Thing oldColumn(Change change) {
    return Thing.column(change.oldTable().orElseThrow(), change.oldColumnPath().get(0));
  }

  void add(Change change, TableName table, Waits waits) {
    if (lostByViews.containsKey(table)) {
      waits.after(State.DEFINED, Thing.table(table));
      return;
    }
    List<String> path = change.columnPath();
    Thing self = Thing.of(Thing.Kind.COLUMN, table, path);
    for (int steps = 1; steps < path.size(); steps++) {
      waits.after(State.EXISTS, Thing.of(Thing.Kind.COLUMN, table, path.subList(0, steps)));
    }
    if (takesAway(change)) {
      waits.after(State.UNUSED, oldColumn(change));
    }
    if (change.type() != ChangeType.COLUMN_REMOVED) {
      waits.after(State.EXISTS, self);
    }
    if (path.size() > 1) {
      waits.before(State.DEFINED, Thing.column(table, path.get(0)));
    }
    switch (change.type()) {
      case COLUMN_RENAMED -> {
        waits.before(State.EXISTS, self);
        waits.after(State.UNREAD, oldColumn(change));
        waits.before(State.COLUMNS_RENAMED, Thing.table(table));
      }
      case COLUMN_ADDED -> {
        waits.before(State.EXISTS, self);
        exchange(change, waits, Uses::of);
        place(change, self, waits);
      }
      case COLUMN_MOVED -> place(change, self, waits);
      case COLUMN_RECREATED -> alter(State.SOURCE_DROPPED, self, waits);
      case COLUMN_REMOVED -> exchange(change, waits, Uses::of);
      default -> redefine(change, self, waits);
    }
  }

  private void redefine(Change change, Thing self, Waits waits) {
    Optional<Column> after = change.columnAfter();
    switch (change.type()) {
      case COLUMN_TYPE_CHANGED -> {
        exchange(change, waits, Uses::ofType);
        alter(State.RETYPED, self, waits);
        redefinedType(change).ifPresent(type -> waits.before(State.DEFINED, type));
      }
      case COLUMN_NULLABILITY_CHANGED -> {
        waits.after(State.CLEARED, Thing.keys(self.tableName()));
        alter(State.NULLABILITY_SET, self, waits);
      }
      case COLUMN_DEFAULT_CHANGED -> {
        exchange(change, waits, Uses::ofDefault);
        boolean set = after.flatMap(column -> column.defaultValue().value()).isPresent();
        alter(set ? State.DEFAULT_SET : State.SOURCE_DROPPED, self, waits);
      }
      case COLUMN_GENERATION_CHANGED -> {
        exchange(change, waits, Uses::ofGeneration);
        exchange(change, waits, Uses::ofDefault);
        boolean set = after.flatMap(column -> column.generation().value()).isPresent();
        alter(set ? State.GENERATION_SET : State.SOURCE_DROPPED, self, waits);
      }
      default -> {}
    }
  }

  /** An old default or counter may not suit the new type, nor a new one the old. */
  private static void alter(State step, Thing column, Waits waits) {
    EnumSet.range(State.SOURCE_DROPPED, step).forEach(before -> waits.after(before, column));
    waits.before(step, column);
    if (step != State.DEFAULT_SET) {
      waits.before(State.DEFINED, column);
    }
  }

  /**
   * Columns are placed from left to right, so that each can be put after its neighbour. A computed
   * one holds up no other, since it may need one to its right.
   */
  private void place(Change change, Thing self, Waits waits) {
    if (change.columnPath().size() > 1) {
      return;
    }
    TableName table = self.tableName();
    waits.after(State.COLUMNS_RENAMED, Thing.table(table));
    Optional.ofNullable(lastPlaced.get(table)).ifPresent(left -> waits.after(State.PLACED, left));
    if (change
        .columnAfter()
        .flatMap(column -> column.generation().value())
        .filter(Generation::isComputed)
        .isEmpty()) {
      waits.before(State.PLACED, self);
      lastPlaced.put(table, self);
    }
  }

  private interface Part {
    List<Thing> uses(Uses side, Column column, TableName table);
  }

  /** The change releases what that part of the column used, and needs what it uses now. */
  private void exchange(Change change, Waits waits, Part part) {
    TableName table = change.table().orElseThrow();
    TableName old = change.oldTable().orElseThrow();
    change.columnBefore().ifPresent(column -> waits.releases(part.uses(earlier, column, old)));
    change.columnAfter().ifPresent(column -> waits.needs(part.uses(later, column, table)));
  }
}
