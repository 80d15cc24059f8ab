package io.schemadrift.follow.planning;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.TableLoad;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.follow.Action;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.model.TableName;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Repeats the source's renames of tables. */
record TableRenames(Draft draft, Differ differ, SourceHistory history) {
  /** Returns the source's tables that must not be created, since a rename may yet be theirs. */
  Set<TableName> follow(List<TableLoad> loads) {
    Map<TableLoad, Change> renames = new LinkedHashMap<>();
    for (TableLoad load : loads) {
      if (Planner.obstacle(load).isEmpty()) {
        history.of(load.source(), ChangeType.TABLE_RENAMED).forEach(c -> renames.put(load, c));
      }
    }
    Set<TableName> held = new HashSet<>();
    if (renames.isEmpty()) {
      return held;
    }
    Map<TableName, TableName> earlier = earlierTargets();
    Set<TableName> stillFed = loads.stream().map(TableLoad::targetName).collect(Collectors.toSet());
    renames.forEach(
        (load, rename) ->
            Optional.ofNullable(earlier.get(rename.tableBefore().orElseThrow().name()))
                .filter(name -> !stillFed.contains(name))
                .flatMap(draft::find)
                .filter(table -> !isSettled(table, load, rename))
                .ifPresent(table -> held.add(load.source().name())));
    return held;
  }

  private Map<TableName, TableName> earlierTargets() {
    return LoadCheck.of(history.since(), draft.snapshot(), differ).tables().stream()
        .collect(Collectors.toMap(load -> load.source().name(), TableLoad::targetName));
  }

  /** Renames the table if it can, and returns whether its rows have a place afterwards. */
  private boolean isSettled(TargetTable table, TableLoad load, Change rename) {
    TableName name = load.targetName();
    String description = "rename " + table.name() + " to " + name.table();
    boolean isGuess = Guesses.caveat(rename).isPresent();
    if (load.target().isPresent()) {
      if (!isGuess) {
        draft.refuse(
            name,
            null,
            "cannot " + description + ": the target has both",
            "Keep the rows that you need in one of them, drop the other, and follow again.");
      }
      return true;
    }
    boolean renamed =
        draft.attempt(
            Action.RENAME,
            table.changedTo(table.table().toBuilder().name(name).build()),
            null,
            description,
            () -> {
              if (isGuess) {
                throw Proposals.ofTable(rename, rename.tableBefore().orElseThrow().name());
              }
              draft.requireFree(name);
              List<String> statements = draft.dialect().renameTable(table, name);
              draft.requireSchemaOf(name);
              return statements;
            });
    if (renamed) {
      draft.remove(table.name());
    }
    return renamed;
  }
}
