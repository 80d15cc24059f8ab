package io.schemadrift.follow.planning;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What happened to the source since the target last followed it. */
public record SourceHistory(
    Snapshot since, Map<TableName, List<Change>> changes, List<Warning> unusedDeclarations) {
  public static final SourceHistory NONE = new SourceHistory(Snapshot.of(), Map.of(), List.of());

  public static SourceHistory of(Snapshot since, Diff diff) {
    return new SourceHistory(
        since,
        diff.changes().stream()
            .filter(change -> change.table().isPresent())
            .collect(Collectors.groupingBy(change -> change.table().orElseThrow())),
        diff.warnings().stream()
            .filter(warning -> warning.code().equals(Warning.UNUSED_DECLARATION))
            .toList());
  }

  /** The changes of one type to the table that has this name now. */
  List<Change> of(Table table, ChangeType type) {
    return changes.getOrDefault(table.name(), List.of()).stream()
        .filter(change -> change.type() == type)
        .toList();
  }
}
