package io.schemadrift.consumers.judge;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives a table the names and types that a diff leaves it with, since a diff has no later side. */
final class Alterations {
  private Alterations() {}

  static List<String> oldPath(Change change) {
    List<String> path = new ArrayList<>(change.columnPath());
    change.columnBefore().ifPresent(column -> path.set(path.size() - 1, column.name()));
    return path;
  }

  static Table apply(Table table, List<Change> changes) {
    for (Change change : changes) {
      if (change.type() == ChangeType.TABLE_KIND_CHANGED && change.tableAfter().isPresent()) {
        return change.tableAfter().get().toBuilder().name(table.name()).build();
      }
    }
    List<Change> ofColumns = changes.stream().filter(c -> !c.columnPath().isEmpty()).toList();
    return ofColumns.isEmpty() || !table.knowsColumns()
        ? table
        : Table.builder(table.name()).columns(apply(table.columns(), ofColumns, 0)).build();
  }

  /** The changes all lie within the holder of these columns, which is {@code depth} deep. */
  private static List<Column> apply(List<Column> columns, List<Change> changes, int depth) {
    Map<String, List<Change>> byOldName = new HashMap<>();
    Map<String, List<Change>> byHolder = new HashMap<>();
    List<Change> added = new ArrayList<>();
    for (Change change : changes) {
      if (change.columnPath().size() > depth + 1) {
        byHolder
            .computeIfAbsent(change.columnPath().get(depth), name -> new ArrayList<>())
            .add(change);
      } else if (change.type() == ChangeType.COLUMN_ADDED) {
        added.add(change);
      } else {
        byOldName
            .computeIfAbsent(oldPath(change).get(depth), name -> new ArrayList<>())
            .add(change);
      }
    }
    List<Column> altered = new ArrayList<>();
    for (Column column : columns) {
      List<Change> own = byOldName.getOrDefault(column.name(), List.of());
      if (own.stream().noneMatch(change -> change.type() == ChangeType.COLUMN_REMOVED)) {
        Column renamed = alter(column, own);
        List<Change> nested = byHolder.get(renamed.name());
        altered.add(nested == null ? renamed : alterMembers(renamed, nested, depth + 1));
      }
    }
    for (Change change : added) {
      int place = Math.min(altered.size(), change.positionAfter().orElse(Integer.MAX_VALUE) - 1);
      change.columnAfter().ifPresent(column -> altered.add(Math.max(place, 0), column));
    }
    // A model's new column may be told twice: by the diff, and by the star that lets it through.
    Set<String> names = new HashSet<>();
    altered.removeIf(column -> !names.add(column.name()));
    return altered;
  }

  private static Column alter(Column column, List<Change> changes) {
    for (Change change : changes) {
      Column after = change.columnAfter().orElse(column);
      switch (change.type()) {
        case COLUMN_RENAMED -> column = column.toBuilder().name(after.name()).build();
        case COLUMN_TYPE_CHANGED, COLUMN_RECREATED ->
            column = column.toBuilder().type(after.type()).build();
        default -> {}
      }
    }
    return column;
  }

  private static Column alterMembers(Column holder, List<Change> changes, int depth) {
    DataType type = holder.type();
    List<Column> members = apply(type.members(), changes, depth);
    DataType.Builder altered = type.toBuilder();
    if (type.fields().isEmpty()) {
      altered.replaceMembers(old -> Names.find(members, Column::name, old.name()).orElse(old));
    } else {
      altered.fields(members);
    }
    return holder.toBuilder().type(altered.build()).build();
  }
}
