package io.schemadrift.diff;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Applies a diff to a snapshot, taking from each change only the one aspect that it is about. */
final class Replay {
  private Replay() {}

  static Snapshot of(Diff diff, Snapshot start) {
    Set<String> schemas = new TreeSet<>(start.schemas());
    Map<TableName, Table> tables = new TreeMap<>();
    start.tables().forEach(table -> tables.put(table.name(), table));
    Map<TableName, List<Change>> altered = new TreeMap<>();
    for (Change change : diff.changes()) {
      switch (change.type()) {
        case SCHEMA_ADDED -> schemas.add(change.schema());
        case SCHEMA_DROPPED -> schemas.remove(change.schema());
        case TABLE_DROPPED -> tables.remove(change.table().get());
        case TABLE_CREATED, TABLE_KIND_CHANGED ->
            tables.put(change.table().get(), change.tableAfter().get());
        case TABLE_RENAMED ->
            tables.put(
                change.table().get(),
                tables.remove(change.tableBefore().get().name()).toBuilder()
                    .name(change.table().get())
                    .build());
        default ->
            altered.computeIfAbsent(change.table().get(), name -> new ArrayList<>()).add(change);
      }
    }
    altered.forEach((name, changes) -> tables.put(name, alter(tables.get(name), changes)));
    Snapshot.Builder result = Snapshot.builder().tables(tables.values());
    schemas.forEach(result::schema);
    return result.build();
  }

  private static Table alter(Table table, List<Change> changes) {
    Table.Builder result = table.toBuilder().columns(columns(table.columns(), List.of(), changes));
    List<Constraint> constraints = new ArrayList<>(table.constraints());
    List<Index> indexes = new ArrayList<>(table.indexes());
    Map<String, String> renamed = new HashMap<>();
    for (Change change : changes) {
      switch (change.type()) {
        case CONSTRAINT_REMOVED -> constraints.remove(change.constraint().get());
        case INDEX_REMOVED -> indexes.remove(change.index().get());
        case TABLE_PARTITIONING_CHANGED ->
            result.partitioning(change.tableAfter().get().partitioning());
        case VIEW_DEFINITION_CHANGED ->
            result.viewDefinition(change.tableAfter().get().viewDefinition());
        case TABLE_OPTION_CHANGED ->
            result.fact(
                Fact.REPLICA_IDENTITY,
                change.tableAfter().get().facts().get(Fact.REPLICA_IDENTITY));
        case COMMENT_CHANGED ->
            change.tableAfter().ifPresent(after -> result.comment(after.comment()));
        case COLUMN_RENAMED -> {
          if (change.columnPath().size() == 1) {
            renamed.put(change.columnBefore().get().name(), change.columnPath().get(0));
          }
        }
        default -> {}
      }
    }
    UnaryOperator<String> rename = name -> renamed.getOrDefault(name, name);
    constraints.replaceAll(constraint -> follow(constraint, rename));
    indexes.replaceAll(index -> Index.on(rename.apply(index.keys().get(0).text())));
    ofType(changes, ChangeType.CONSTRAINT_ADDED)
        .forEach(change -> constraints.add(change.constraint().get()));
    ofType(changes, ChangeType.INDEX_ADDED).forEach(change -> indexes.add(change.index().get()));
    return result.constraints(constraints).indexes(indexes).build();
  }

  private static Constraint follow(Constraint constraint, UnaryOperator<String> rename) {
    return constraint
        .expression()
        .map(sql -> Constraint.check('"' + rename.apply(sql.split("\"", -1)[1]) + "\" > 0"))
        .orElseGet(
            () ->
                constraint.toBuilder()
                    .columns(constraint.columns().stream().map(rename).toList())
                    .build());
  }

  private static List<Column> columns(List<Column> before, List<String> parent, List<Change> all) {
    List<Change> here =
        all.stream()
            .filter(
                c ->
                    c.columnPath().size() == parent.size() + 1
                        && c.columnPath().subList(0, parent.size()).equals(parent))
            .toList();
    List<Column> result = new ArrayList<>();
    Map<Integer, Column> placed = new TreeMap<>();
    for (Column column : before) {
      List<Change> own =
          here.stream()
              .filter(
                  c -> c.columnBefore().filter(was -> was.name().equals(column.name())).isPresent())
              .toList();
      if (ofType(own, ChangeType.COLUMN_REMOVED).isEmpty()) {
        Column altered = alter(column, own, parent, all);
        own.stream()
            .filter(change -> change.positionAfter().isPresent())
            .findFirst()
            .ifPresentOrElse(
                change -> placed.put(change.positionAfter().getAsInt(), altered),
                () -> result.add(altered));
      }
    }
    ofType(here, ChangeType.COLUMN_ADDED)
        .forEach(
            change -> placed.put(change.positionAfter().getAsInt(), change.columnAfter().get()));
    placed.forEach((position, column) -> result.add(position - 1, column));
    return result;
  }

  private static Column alter(
      Column column, List<Change> own, List<String> parent, List<Change> all) {
    Column.Builder builder = column.toBuilder();
    for (Change change : own) {
      Column after = change.columnAfter().get();
      switch (change.type()) {
        case COLUMN_RENAMED -> builder.name(after.name());
        case COLUMN_TYPE_CHANGED -> builder.type(after.type());
        case COLUMN_NULLABILITY_CHANGED -> builder.nullability(after.nullability());
        case COLUMN_DEFAULT_CHANGED -> builder.defaultValue(after.defaultValue());
        case COLUMN_GENERATION_CHANGED ->
            builder.generation(after.generation()).defaultValue(after.defaultValue());
        case COMMENT_CHANGED -> builder.comment(after.comment());
        default -> {}
      }
    }
    Column altered = builder.build();
    if (altered.type().fields().isEmpty()) {
      return altered;
    }
    List<String> path = Stream.concat(parent.stream(), Stream.of(altered.name())).toList();
    return builder
        .type(
            altered.type().toBuilder().fields(columns(altered.type().fields(), path, all)).build())
        .build();
  }

  private static List<Change> ofType(List<Change> changes, ChangeType type) {
    return changes.stream().filter(change -> change.type() == type).toList();
  }
}
