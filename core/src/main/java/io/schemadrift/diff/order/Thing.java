package io.schemadrift.diff.order;

import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a change makes, uses or takes away.
 *
 * @param name the schema, then the table or object, then any further steps
 */
record Thing(Kind kind, List<String> name) {
  enum Kind {
    TABLE,
    COLUMN,
    /** All keys and indexes of one table, any of which a foreign key may rest on. */
    KEYS,
    ROUTINE,
    /** A type, a sequence or another object that is named without a call. */
    OBJECT,
    /** A name. Tables, indexes, keys, types and sequences compete for those of a schema. */
    NAME
  }

  static Thing of(Kind kind, TableName table, List<String> steps) {
    List<String> name = new ArrayList<>(List.of(table.schema(), table.table()));
    name.addAll(steps);
    return new Thing(kind, name);
  }

  static Thing table(TableName table) {
    return of(Kind.TABLE, table, List.of());
  }

  static Thing keys(TableName table) {
    return of(Kind.KEYS, table, List.of());
  }

  static Thing column(TableName table, String column) {
    return of(Kind.COLUMN, table, List.of(column));
  }

  static Thing object(SchemaObject object) {
    boolean routine = object.kind() == ObjectKind.FUNCTION || object.kind() == ObjectKind.PROCEDURE;
    return object
        .table()
        .map(table -> of(Kind.OBJECT, table, List.of(object.name())))
        .orElseGet(
            () ->
                new Thing(
                    routine ? Kind.ROUTINE : Kind.OBJECT, List.of(object.schema(), object.name())));
  }

  static Thing name(String schema, String name) {
    return new Thing(Kind.NAME, List.of(schema, name));
  }

  TableName tableName() {
    return TableName.of(name.get(0), name.get(1));
  }

  Thing folded() {
    return new Thing(kind, name.stream().map(Names::fold).toList());
  }

  /** A list's own hash makes the names of shards collide, as s1.t20 does with s2.t10. */
  @Override
  public int hashCode() {
    int hash = kind.name().hashCode();
    for (String step : name) {
      hash = 92_821 * hash + step.hashCode();
    }
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Thing that && kind == that.kind && name.equals(that.name);
  }
}
