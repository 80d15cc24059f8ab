package io.schemadrift.diff.order;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names that a change's subject holds on each side. */
final class HeldNames {
  /** MySQL gives this name to the primary key of every table. */
  private static final String SHARED = "PRIMARY";

  private HeldNames() {}

  /** Those that are free after the change. */
  static List<Thing> vacated(Change change) {
    return switch (change.type()) {
      case TABLE_DROPPED -> ofTable(change, change.tableBefore());
      case TABLE_KIND_CHANGED -> ofKeys(change, change.tableBefore());
      case TABLE_RENAMED -> List.of(of(change.oldTable().orElseThrow()));
      case COLUMN_REMOVED, COLUMN_RENAMED -> ofColumn(change, change.oldColumnPath());
      case CONSTRAINT_REMOVED, INDEX_REMOVED -> ofKey(change, change.constraint(), change.index());
      case CONSTRAINT_RENAMED, INDEX_RENAMED ->
          ofKey(change, change.constraintBefore(), change.indexBefore());
      case OBJECT_DROPPED, OBJECT_RENAMED -> ofObject(change, change.objectBefore());
      default -> List.of();
    };
  }

  /** Those that must be free before it. */
  static List<Thing> taken(Change change) {
    return switch (change.type()) {
      case TABLE_CREATED -> ofTable(change, change.tableAfter());
      case TABLE_KIND_CHANGED -> ofKeys(change, change.tableAfter());
      case TABLE_RENAMED -> List.of(of(change.table().orElseThrow()));
      case COLUMN_ADDED, COLUMN_RENAMED -> ofColumn(change, change.columnPath());
      case CONSTRAINT_ADDED, INDEX_ADDED, CONSTRAINT_RENAMED, INDEX_RENAMED ->
          ofKey(change, change.constraint(), change.index());
      case OBJECT_CREATED, OBJECT_RENAMED -> ofObject(change, change.objectAfter());
      default -> List.of();
    };
  }

  static Thing of(TableName table) {
    return Thing.name(table.schema(), table.table());
  }

  private static List<Thing> ofTable(Change change, Optional<Table> table) {
    List<Thing> names = new ArrayList<>(ofKeys(change, table));
    names.add(of(change.table().orElseThrow()));
    return names;
  }

  private static List<Thing> ofKeys(Change change, Optional<Table> table) {
    return inSchema(
        change,
        Stream.concat(
            table.stream().flatMap(known -> known.constraints().stream()).map(Constraint::name),
            table.stream().flatMap(known -> known.indexes().stream()).map(Index::name)));
  }

  private static List<Thing> ofKey(
      Change change, Optional<Constraint> constraint, Optional<Index> index) {
    return inSchema(
        change, Stream.of(constraint.flatMap(Constraint::name), index.flatMap(Index::name)));
  }

  private static List<Thing> inSchema(Change change, Stream<Optional<String>> names) {
    return names
        .flatMap(Optional::stream)
        .filter(name -> !name.equals(SHARED))
        .map(name -> Thing.name(change.schema(), name))
        .toList();
  }

  /** What holds the column has its new name by then. */
  private static List<Thing> ofColumn(Change change, List<String> own) {
    List<String> path = new ArrayList<>(change.columnPath());
    path.set(path.size() - 1, own.get(own.size() - 1));
    return List.of(Thing.of(Thing.Kind.NAME, change.table().orElseThrow(), path));
  }

  /** Overloads share a name, and so do the triggers of two tables on some engines only. */
  private static List<Thing> ofObject(Change change, Optional<SchemaObject> object) {
    return object.stream()
        .map(
            known -> {
              String schema = change.table().isPresent() ? change.schema() : known.schema();
              return known.signature().isEmpty()
                  ? Thing.name(schema, known.name())
                  : new Thing(
                      Thing.Kind.NAME, List.of(schema, "", known.signature().get(), known.name()));
            })
        .toList();
  }
}
