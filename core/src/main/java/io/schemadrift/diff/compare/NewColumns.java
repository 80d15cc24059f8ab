package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Glob;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the names of columns and nested fields that a change brings into its table. */
public final class NewColumns {
  private NewColumns() {}

  /** The dotted paths of those whose own name matches a glob, or of all if there is no glob. */
  public static List<String> of(Change change, String... names) {
    List<Glob> globs = Arrays.stream(names).map(Glob::of).toList();
    return paths(change)
        .filter(
            path ->
                globs.isEmpty()
                    || globs.stream().anyMatch(glob -> glob.matches(path.get(path.size() - 1))))
        .map(path -> String.join(".", path))
        .toList();
  }

  private static Stream<List<String>> paths(Change change) {
    List<String> path = change.columnPath();
    return switch (change.type()) {
      // No change of a column accompanies these two.
      case TABLE_CREATED, TABLE_KIND_CHANGED ->
          without(inTable(change.tableAfter()), inTable(change.tableBefore()));
      case COLUMN_ADDED -> Stream.concat(Stream.of(path), inColumn(path, change.columnAfter()));
      case COLUMN_RENAMED -> Stream.of(path);
      case COLUMN_TYPE_CHANGED ->
          without(inColumn(path, change.columnAfter()), inColumn(path, change.columnBefore()));
      default -> Stream.empty();
    };
  }

  private static Stream<List<String>> without(
      Stream<List<String>> after, Stream<List<String>> before) {
    Set<List<String>> known = new HashSet<>(before.toList());
    return after.filter(path -> !known.contains(path));
  }

  private static Stream<List<String>> inTable(Optional<Table> table) {
    return table.stream().flatMap(one -> below(List.of(), one.columns(), true));
  }

  private static Stream<List<String>> inColumn(List<String> path, Optional<Column> column) {
    return column.stream().flatMap(one -> inType(path, one.type()));
  }

  private static Stream<List<String>> inType(List<String> path, DataType type) {
    // An array's "element" and a map's "key" and "value" are steps of a path, but nobody's names.
    return below(path, type.members(), !type.fields().isEmpty());
  }

  private static Stream<List<String>> below(
      List<String> parent, List<Column> columns, boolean named) {
    return columns.stream()
        .flatMap(
            column -> {
              List<String> path = Stream.concat(parent.stream(), Stream.of(column.name())).toList();
              Stream<List<String>> nested = inType(path, column.type());
              return named ? Stream.concat(Stream.of(path), nested) : nested;
            });
  }
}
