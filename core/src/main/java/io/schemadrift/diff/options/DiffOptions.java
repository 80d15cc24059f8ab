package io.schemadrift.diff.options;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Glob;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a {@link Differ.Builder} was told. */
public record DiffOptions(
    Map<String, String> schemaNames,
    boolean ignoreCase,
    boolean compareNames,
    Set<ChangeType> ignoredTypes,
    List<ColumnPattern> ignoredColumns,
    IdentityTrust identityTrust,
    List<Declaration> declarations) {

  public DiffOptions withSchemaNames(Map<String, String> names) {
    return new DiffOptions(
        names, ignoreCase, compareNames, ignoredTypes, ignoredColumns, identityTrust, declarations);
  }

  public DiffOptions withoutIdentities() {
    return new DiffOptions(
        schemaNames,
        ignoreCase,
        compareNames,
        ignoredTypes,
        ignoredColumns,
        IdentityTrust.NEVER,
        declarations);
  }

  public List<Glob> ignoredColumnsOf(Table before, Table after) {
    if (ignoredColumns.isEmpty()) {
      return List.of();
    }
    return ignoredColumns.stream()
        .filter(p -> p.tables().matches(before.name()) || p.tables().matches(after.name()))
        .map(ColumnPattern::column)
        .toList();
  }
}
