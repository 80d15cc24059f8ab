package io.schemadrift.expect.fields;

import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a table's columns and nested fields by path. */
final class FieldLookup {
  private final List<TableField> all;
  private final Map<String, TableField> exact = new HashMap<>();
  private final Map<String, List<TableField>> folded = new HashMap<>();

  FieldLookup(Table table) {
    all = TableField.allOf(table);
    for (TableField field : all) {
      exact.merge(field.path(), field, (one, other) -> other.depth() < one.depth() ? other : one);
      folded.computeIfAbsent(Names.fold(field.path()), path -> new ArrayList<>()).add(field);
    }
    all.forEach(field -> exact.putIfAbsent(field.quotedPath(), field));
  }

  List<TableField> all() {
    return all;
  }

  Optional<TableField> exactly(String path) {
    return Optional.ofNullable(exact.get(path));
  }

  List<TableField> inAnyCase(String path) {
    return folded.getOrDefault(Names.fold(path), List.of());
  }

  /** The name that finds this field and no other. */
  String nameOf(TableField field) {
    return field.equals(exact.get(field.path())) ? field.path() : field.quotedPath();
  }
}
