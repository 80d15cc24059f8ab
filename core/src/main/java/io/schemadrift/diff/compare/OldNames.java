package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the renames among some changes say of the old names of the others' tables and columns. */
public final class OldNames {
  private record Place(Optional<TableName> table, List<String> path) {}

  private final Map<TableName, TableName> tables = new HashMap<>();
  private final Map<Place, String> columns = new HashMap<>();

  public OldNames(List<Change> changes) {
    for (Change change : changes) {
      if (change.type() == ChangeType.TABLE_RENAMED) {
        tables.put(change.table().orElseThrow(), change.oldTable().orElseThrow());
      } else if (change.type() == ChangeType.COLUMN_RENAMED) {
        List<String> old = change.oldColumnPath();
        columns.put(new Place(change.table(), change.columnPath()), old.get(old.size() - 1));
      }
    }
  }

  /** The change with its old names. One that it has already is kept. */
  public Change addTo(Change change) {
    Change named = change;
    if (!hasOwnTable(change) && !tellTableOf(change)) {
      named = named.toBuilder().oldTable(tableOf(change).orElseThrow()).build();
    }
    if (!hasOwnPath(change) && !tellPathOf(change)) {
      named = named.toBuilder().oldColumnPath(pathOf(change)).build();
    }
    return named;
  }

  /** Whether the change has an old table name that {@link #addTo} would not give it back. */
  public boolean lackTableOf(Change change) {
    return hasOwnTable(change) && !tellTableOf(change);
  }

  /** The same for its column's old path. */
  public boolean lackPathOf(Change change) {
    return hasOwnPath(change) && !tellPathOf(change);
  }

  private static boolean hasOwnTable(Change change) {
    return !change.oldTable().equals(change.table());
  }

  private static boolean hasOwnPath(Change change) {
    return change.oldColumnPath().size() > 1
        && !parent(change.oldColumnPath()).equals(parent(change.columnPath()));
  }

  /** A rename has its old name itself. */
  private boolean tellTableOf(Change change) {
    return change.oldTable().isEmpty()
        || (change.type() == ChangeType.TABLE_RENAMED && change.tableBefore().isPresent())
        || tableOf(change).equals(change.oldTable());
  }

  private boolean tellPathOf(Change change) {
    return change.columnPath().size() < 2 || pathOf(change).equals(change.oldColumnPath());
  }

  /** A dropped table is not the one that was renamed to its name. */
  private Optional<TableName> tableOf(Change change) {
    return change.type() == ChangeType.TABLE_DROPPED
        ? change.table()
        : change.table().map(name -> tables.getOrDefault(name, name));
  }

  /** The last step is the change's own column, whose old name it carries. */
  private List<String> pathOf(Change change) {
    List<String> path = new ArrayList<>(change.oldColumnPath());
    for (int i = 0; i + 1 < path.size(); i++) {
      Place above = new Place(change.table(), change.columnPath().subList(0, i + 1));
      path.set(i, columns.getOrDefault(above, change.columnPath().get(i)));
    }
    return path;
  }

  private static List<String> parent(List<String> path) {
    return path.subList(0, path.size() - 1);
  }
}
