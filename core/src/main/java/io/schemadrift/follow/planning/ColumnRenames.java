package io.schemadrift.follow.planning;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.TableLoad;
import io.schemadrift.diff.load.LoadRules;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.follow.Action;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.follow.tables.Edits;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Repeats the source's renames of one table's columns and fields. The target may have had some of
 * them already, from an earlier run, and none may be made twice.
 */
final class ColumnRenames {
  private final Draft draft;
  private final SourceHistory history;
  private final Table source;
  private final TableName targetName;
  private final LoadRules rules;
  private final List<Change> renames;
  private final Set<String> held = new HashSet<>();

  /** The old paths whose values the target may still hold under that name. */
  private final Set<List<String>> occupied = new HashSet<>();

  ColumnRenames(Draft draft, SourceHistory history, TableLoad load) {
    this.draft = draft;
    this.history = history;
    source = load.source();
    targetName = load.targetName();
    rules = LoadRules.between(source, load.target().orElseThrow(), false);
    renames = history.of(source, ChangeType.COLUMN_RENAMED);
  }

  /** Returns the columns, folded, that must stay as they are, since a rename is still open. */
  Set<String> follow() {
    history
        .of(source, ChangeType.COLUMN_REMOVED)
        .forEach(gone -> occupied.add(key(gone.columnPath())));
    renames.forEach(rename -> occupied.add(key(oldPath(rename))));
    List<Change> waiting = new ArrayList<>(renames);
    while (!waiting.isEmpty()) {
      // Outer names first, and a chain from its end. In a circle, every name stays occupied.
      Change next =
          Collections.min(
              waiting,
              Comparator.comparingInt((Change rename) -> rename.columnPath().size())
                  .thenComparing(rename -> waiting.stream().anyMatch(o -> frees(o, rename))));
      waiting.remove(next);
      follow(next);
    }
    return held;
  }

  private boolean frees(Change first, Change second) {
    return key(oldPath(first)).equals(key(second.columnPath()));
  }

  private List<String> key(List<String> path) {
    return path.stream().map(rules::key).toList();
  }

  private void follow(Change rename) {
    TargetTable table = draft.find(targetName).orElseThrow();
    List<String> oldPath = oldPath(rename);
    List<Column> old = find(table.table(), oldPath);
    List<Column> taken = find(table.table(), rename.columnPath());
    boolean isGuess = Guesses.caveat(rename).isPresent();
    String description = "rename " + String.join(".", oldPath) + " to " + last(rename.columnPath());
    if (old.isEmpty() || old.equals(taken) || (!taken.isEmpty() && wasMadeEarlier(rename))) {
      occupied.remove(key(oldPath));
    } else if (taken.isEmpty() && rename(table, old, rename, description)) {
      occupied.remove(key(oldPath));
    } else if (taken.isEmpty() || occupied.contains(key(rename.columnPath()))) {
      held.add(Names.fold(oldPath.get(0)));
      held.add(Names.fold(rename.columnPath().get(0)));
    }
    if (!taken.isEmpty() && occupied.contains(key(oldPath)) && !isGuess) {
      draft.refuse(
          targetName,
          old.get(0).name(),
          "cannot " + description + ": the target has both",
          "Give the target's "
              + String.join(".", rename.columnPath())
              + " another name by hand, and follow again.");
    }
  }

  /** The target has both names because it has followed, and the old one now has other values. */
  private boolean wasMadeEarlier(Change rename) {
    boolean reused =
        history.of(source, ChangeType.COLUMN_ADDED).stream()
                .anyMatch(added -> key(added.columnPath()).equals(key(oldPath(rename))))
            || renames.stream().anyMatch(other -> frees(rename, other));
    return reused && !occupied.contains(key(rename.columnPath()));
  }

  private boolean rename(TargetTable table, List<Column> old, Change rename, String description) {
    Column column = old.get(0);
    List<String> below = old.stream().skip(1).map(Column::name).toList();
    String name = last(rename.columnPath());
    Column renamed =
        Edits.renameField(draft.dialect(), column, below, name).toBuilder()
            .formerNames(below.isEmpty() ? List.of(column.name()) : column.formerNames())
            .build();
    return draft.attempt(
        Action.RENAME,
        table.with(column, renamed),
        column.name(),
        description,
        () -> {
          if (Guesses.caveat(rename).isPresent()) {
            throw Proposals.ofColumn(rename, oldPath(rename));
          }
          return below.isEmpty()
              ? draft.dialect().renameColumn(table, column, name)
              : draft.dialect().renameField(table, column, below, name);
        });
  }

  /** The target's column and the members along a path, or none if it has no such path. */
  private List<Column> find(Table table, List<String> path) {
    List<Column> found = new ArrayList<>();
    List<Column> level = table.columns();
    for (String name : path) {
      Column next = rules.find(level, name).orElse(null);
      if (next == null) {
        return List.of();
      }
      found.add(next);
      level = next.type().members();
    }
    return found;
  }

  /** The old name, below the parents' new names. */
  private static List<String> oldPath(Change rename) {
    List<String> path = new ArrayList<>(rename.columnPath());
    path.set(path.size() - 1, rename.columnBefore().orElseThrow().name());
    return path;
  }

  private static String last(List<String> path) {
    return path.get(path.size() - 1);
  }
}
