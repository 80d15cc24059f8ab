package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.match.SchemaMapping;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.KeyNames;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Extends the waiver of a column or a table to the keys, checks and indexes that cannot exist
 * without it, and so went or came with it.
 */
final class WaiverReach {
  private final Map<TableName, List<Change>> waived;
  private final Map<TableName, Table> later = new HashMap<>();
  private final Map<TableName, TableName> laterNames = new HashMap<>();
  private final SchemaMapping schemas;

  private WaiverReach(List<Change> changes, List<TablePair> pairs, SchemaMapping schemas) {
    this.schemas = schemas;
    waived =
        changes.stream()
            .filter(change -> change.waiver().isPresent() && change.table().isPresent())
            .collect(Collectors.groupingBy(change -> change.table().orElseThrow()));
    for (TablePair pair : pairs) {
      later.put(pair.after().name(), pair.after());
      laterNames.put(pair.before().name(), pair.after().name());
    }
  }

  static void extend(List<Change> changes, List<TablePair> pairs, SchemaMapping schemas) {
    if (changes.stream().anyMatch(change -> change.waiver().isPresent())) {
      changes.replaceAll(new WaiverReach(changes, pairs, schemas)::extended);
    }
  }

  private Change extended(Change change) {
    Optional<Change> cause =
        switch (change.type()) {
          case CONSTRAINT_REMOVED, INDEX_REMOVED ->
              lostColumn(change).or(() -> change.constraint().flatMap(this::lostTarget));
          case CONSTRAINT_ADDED, INDEX_ADDED -> newColumn(change);
          default -> Optional.empty();
        };
    return change.waiver().isEmpty() && cause.isPresent()
        ? change.toBuilder().waiver(cause.get().waiver().orElseThrow()).build()
        : change;
  }

  private Optional<Change> lostColumn(Change key) {
    KeyNames names = KeyNames.of(key);
    return waivedIn(key.table().orElseThrow()).stream()
        .filter(change -> dropsColumn(change) && names.include(change.columnPath()))
        .findFirst();
  }

  private Optional<Change> lostTarget(Constraint key) {
    return key.referencedTable().stream()
        .flatMap(
            target -> waivedIn(laterNames.getOrDefault(target, schemas.toAfter(target))).stream())
        .filter(
            change ->
                change.type() == ChangeType.TABLE_DROPPED
                    || (dropsColumn(change)
                        && key.referencedColumns().contains(change.columnName().orElseThrow())))
        .findFirst();
  }

  /** A rule that names an older column too may refuse what was written to that one. */
  private Optional<Change> newColumn(Change key) {
    TableName table = key.table().orElseThrow();
    KeyNames names = KeyNames.of(key);
    List<Change> added =
        waivedIn(table).stream()
            .filter(
                change ->
                    change.type() == ChangeType.COLUMN_ADDED && names.include(change.columnPath()))
            .toList();
    boolean namesNoOther =
        Optional.ofNullable(later.get(table)).stream()
            .flatMap(known -> known.columns().stream())
            .map(Column::name)
            .filter(name -> names.include(List.of(name)))
            .allMatch(
                name -> added.stream().anyMatch(change -> change.columnPath().get(0).equals(name)));
    return added.stream().filter(change -> namesNoOther).findFirst();
  }

  private static boolean dropsColumn(Change change) {
    return change.type() == ChangeType.COLUMN_REMOVED
        || change.type() == ChangeType.COLUMN_RECREATED;
  }

  private List<Change> waivedIn(TableName table) {
    return waived.getOrDefault(table, List.of());
  }
}
