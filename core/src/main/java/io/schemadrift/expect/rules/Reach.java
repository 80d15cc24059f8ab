package io.schemadrift.expect.rules;

import io.schemadrift.diff.options.ColumnPattern;
import io.schemadrift.model.Table;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.names.MigrationTables;
import java.util.List;
import java.util.Set;

/**
 * The tables and columns to which a rule applies.
 *
 * @param only none for all tables
 */
public record Reach(
    Set<Table.Kind> kinds,
    List<TablePattern> only,
    List<TablePattern> exceptTables,
    List<ColumnPattern> exceptColumns) {
  public static Reach of(Table.Kind... kinds) {
    return new Reach(Set.of(kinds), List.of(), List.of(), List.of());
  }

  public boolean covers(Table table) {
    return kinds.contains(table.kind())
        && !MigrationTables.contains(table.name())
        && (only.isEmpty() || only.stream().anyMatch(pattern -> pattern.matches(table.name())))
        && exceptTables.stream().noneMatch(pattern -> pattern.matches(table.name()));
  }

  public boolean covers(Table table, Verdict verdict) {
    return exceptColumns.stream()
        .filter(pattern -> pattern.tables().matches(table.name()))
        .noneMatch(pattern -> verdict.columns().stream().anyMatch(pattern.column()::matches));
  }
}
