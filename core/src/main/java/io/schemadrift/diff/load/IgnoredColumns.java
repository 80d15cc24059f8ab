package io.schemadrift.diff.load;

import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Glob;
import java.util.List;

/** The columns and nested fields that take no part in a load, as globs over their dotted paths. */
record IgnoredColumns(List<Glob> globs) {
  Table removeFrom(Table table) {
    return globs.isEmpty() || !table.knowsColumns()
        ? table
        : table.toBuilder().columns(kept("", table.columns())).build();
  }

  private List<Column> kept(String prefix, List<Column> columns) {
    return columns.stream()
        .filter(column -> globs.stream().noneMatch(glob -> glob.matches(prefix + column.name())))
        .map(column -> within(prefix, column))
        .toList();
  }

  private Column within(String parent, Column column) {
    if (column.type().members().isEmpty()) {
      return column;
    }
    String prefix = parent + column.name() + ".";
    DataType.Builder type = column.type().toBuilder();
    if (column.type().fields().isEmpty()) {
      type.replaceMembers(member -> within(prefix, member));
    } else {
      type.fields(kept(prefix, column.type().fields()));
    }
    return column.toBuilder().type(type.build()).build();
  }
}
