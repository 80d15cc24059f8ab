package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.judge.Effect.Kind;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Restates a diff, whose names are the new ones, under the old names that consumers know. */
final class DirectEffects {
  private final List<Effect> effects = new ArrayList<>();
  private final Map<TableName, TableName> oldTables = new HashMap<>();
  private final Map<TableName, Table> newcomers = new HashMap<>();
  private final Map<List<Object>, String> oldColumns = new HashMap<>();

  private DirectEffects() {}

  static List<Effect> of(Diff diff) {
    DirectEffects direct = new DirectEffects();
    for (Change change : diff.changes()) {
      change.table().ifPresent(table -> direct.noteNames(change, table));
    }
    for (Change change : diff.changes()) {
      change.table().ifPresent(table -> direct.add(change, table));
    }
    return direct.effects;
  }

  private void noteNames(Change change, TableName table) {
    if (change.type() == ChangeType.TABLE_RENAMED) {
      change.tableBefore().ifPresent(before -> oldTables.put(table, before.name()));
    }
    if (change.type() == ChangeType.TABLE_RENAMED || change.type() == ChangeType.TABLE_CREATED) {
      change.tableAfter().ifPresent(after -> newcomers.put(table, after));
    }
    if (change.type() == ChangeType.COLUMN_RENAMED) {
      change
          .columnBefore()
          .ifPresent(before -> oldColumns.put(List.of(table, change.columnPath()), before.name()));
    }
  }

  private void add(Change change, TableName newName) {
    TableName table = oldTables.getOrDefault(newName, newName);
    switch (change.type()) {
      case TABLE_DROPPED, TABLE_RENAMED -> {
        Table successor = newcomers.get(table);
        if (successor == null) {
          ofTable(Kind.GONE, table, change);
        } else {
          replaced(table, successor, change);
        }
      }
      case TABLE_KIND_CHANGED ->
          change.tableAfter().ifPresent(after -> replaced(table, after, change));
      case VIEW_BROKEN -> ofTable(Kind.BROKEN, table, change);
      case TABLE_RECREATED, VIEW_DEFINITION_CHANGED -> ofTable(Kind.ROWS, table, change);
      case TABLE_CREATED, COMMENT_CHANGED -> ofTable(Kind.OTHER, newName, change);
      case COLUMN_ADDED -> ofColumn(Kind.ADDED, table, newName, change);
      case COLUMN_REMOVED -> ofColumn(Kind.REMOVED, table, newName, change);
      case COLUMN_RENAMED -> ofColumn(Kind.RENAMED, table, newName, change);
      case COLUMN_MOVED -> ofColumn(Kind.MOVED, table, newName, change);
      case COLUMN_RECREATED, COLUMN_TYPE_CHANGED, COLUMN_NULLABILITY_CHANGED ->
          ofColumn(Kind.VALUES, table, newName, change);
      case COLUMN_DEFAULT_CHANGED, COLUMN_GENERATION_CHANGED ->
          ofColumn(Kind.FILLING, table, newName, change);
      default -> ofTable(Kind.RULE, table, change);
    }
  }

  private void ofTable(Kind kind, TableName table, Change change) {
    effects.add(Effect.ofTable(kind, table, change, Trail.NONE));
  }

  private void ofColumn(Kind kind, TableName table, TableName newName, Change change) {
    if (!table.equals(newName) && newcomers.containsKey(table)) {
      return; // The old name now leads to another table, whose columns were compared instead.
    }
    Column before = change.columnBefore().orElse(null);
    List<String> path = new ArrayList<>(change.columnPath());
    for (int i = 0; i < path.size() - 1; i++) {
      List<Object> key = List.of(newName, change.columnPath().subList(0, i + 1));
      path.set(i, oldColumns.getOrDefault(key, path.get(i)));
    }
    if (before != null) {
      path.set(path.size() - 1, before.name());
    }
    Column after = change.columnAfter().orElse(null);
    int position = change.positionAfter().orElse(0);
    effects.add(new Effect(kind, table, path, before, after, position, change, Trail.NONE));
  }

  /** Something else answers to the name, and no change of the diff tells how its columns differ. */
  private void replaced(TableName table, Table after, Change change) {
    ofTable(Kind.ROWS, table, change);
    Table before = change.tableBefore().orElse(after);
    if (!before.knowsColumns() || !after.knowsColumns()) {
      return;
    }
    for (Column was : before.columns()) {
      if (after.findColumn(was.name()).isEmpty()) {
        List<String> path = List.of(was.name());
        effects.add(new Effect(Kind.REMOVED, table, path, was, null, 0, change, Trail.NONE));
      }
    }
    for (int i = 0; i < after.columns().size(); i++) {
      Column is = after.columns().get(i);
      if (before.findColumn(is.name()).isEmpty()) {
        List<String> path = List.of(is.name());
        effects.add(new Effect(Kind.ADDED, table, path, null, is, i + 1, change, Trail.NONE));
      }
    }
  }
}
