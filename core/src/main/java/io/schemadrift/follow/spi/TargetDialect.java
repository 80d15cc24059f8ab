package io.schemadrift.follow.spi;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Quotes;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The types and the DDL of one engine. Give your own to {@code Follower.Builder.dialect}, or
 * register it with {@link java.util.ServiceLoader}.
 *
 * <p>The defaults write standard SQL. Any method may throw {@link RefusedException}. A dialect
 * keeps no state, and later releases add only default methods.
 */
public interface TargetDialect extends Serializable {
  /** The {@linkplain Snapshot#engine engine} of the snapshots that it writes DDL for. */
  String engine();

  /**
   * The dialect for one target, where the DDL depends on its version or its connector. A plan runs
   * only on a target that gives an equal dialect.
   */
  default TargetDialect forTarget(Snapshot target) {
    return this;
  }

  /**
   * The engine's types of the wanted kind, narrowest first, as its reader would read them. The plan
   * takes the first that holds every value, and asks for another kind if none does.
   *
   * @param wanted gives the kind, sizes and labels, and members that are the engine's own types
   *     already. Its spelling is no SQL, but says {@code json} if a document's text must be kept.
   * @param current the type that the column or field has now, unless it is new
   */
  List<DataType> typesFor(DataType wanted, @Nullable DataType current);

  /** Whether it stores each built-in type of its engine, so that such a source's type can stay. */
  default boolean storesOwnTypes() {
    return true;
  }

  /** Refuses a type that this column of this table cannot have, so that the next is tried. */
  default void checkColumn(Table table, Column column) {}

  /** Whether the engine takes names that differ only in letter case for one. */
  default boolean ignoresCase() {
    return false;
  }

  /** The name that the engine keeps for this one, such as its lower case. */
  default String storedName(String name) {
    return name;
  }

  /** A name as SQL. It refuses one that the engine would not keep whole. */
  default String quote(String name) {
    return Quotes.name(name);
  }

  /** Text as a SQL literal, whatever the session's settings. */
  default String literal(String text) {
    return Quotes.string(text);
  }

  /** A table's name as SQL. */
  default String nameOf(TargetTable table) {
    String own = quote(table.name().table());
    return table.snapshot().isSchemaless() ? own : quote(table.name().schema()) + "." + own;
  }

  /** A column's name, type, default and nullability as SQL. */
  default String definitionOf(Column column) {
    return quote(column.name())
        + " "
        + column.type().spelling()
        + column.defaultValue().value().map(value -> " DEFAULT " + value).orElse("")
        + (column.nullability() == Nullability.REQUIRED ? " NOT NULL" : "");
  }

  /** Creates a schema. */
  default List<String> createSchema(String schema) {
    return List.of("CREATE SCHEMA IF NOT EXISTS " + quote(schema));
  }

  /** Creates a table with its columns and its keys. It has no other kind of constraint. */
  default List<String> createTable(TargetTable table) {
    List<String> parts = new ArrayList<>();
    table.table().columns().forEach(column -> parts.add(definitionOf(column)));
    for (Constraint key : table.table().constraints()) {
      parts.add(
          (key.kind() == Constraint.Kind.PRIMARY_KEY ? "PRIMARY KEY" : "UNIQUE")
              + key.columns().stream()
                  .map(this::quote)
                  .collect(Collectors.joining(", ", " (", ")")));
    }
    return List.of(
        "CREATE TABLE " + nameOf(table) + " (\n  " + String.join(",\n  ", parts) + "\n)");
  }

  /** Adds a column. */
  default List<String> addColumn(TargetTable table, Column column) {
    return List.of("ALTER TABLE " + nameOf(table) + " ADD COLUMN " + definitionOf(column));
  }

  /** Gives a column a type with more values, labels or fields, and keeps all else about it. */
  default List<String> widen(TargetTable table, Column column, DataType type) {
    return List.of(alterColumn(table, column) + " SET DATA TYPE " + type.spelling());
  }

  /** Lets a column hold null, and keeps all else about it. */
  default List<String> relax(TargetTable table, Column column) {
    return List.of(alterColumn(table, column) + " DROP NOT NULL");
  }

  private String alterColumn(TargetTable table, Column column) {
    return "ALTER TABLE " + nameOf(table) + " ALTER COLUMN " + quote(column.name());
  }

  /** Renames a column. */
  default List<String> renameColumn(TargetTable table, Column column, String name) {
    return List.of(
        "ALTER TABLE %s RENAME COLUMN %s TO %s"
            .formatted(nameOf(table), quote(column.name()), quote(name)));
  }

  /** Renames the field that a path of names leads to, from below its column. */
  default List<String> renameField(
      TargetTable table, Column column, List<String> path, String name) {
    throw new RefusedException(
        "a nested field cannot be renamed on " + engine(), "Rename it by hand.");
  }

  /** Renames a table. */
  default List<String> renameTable(TargetTable table, TableName name) {
    if (!name.schema().equals(table.name().schema())) {
      throw new RefusedException(
          "a table cannot move to another schema on " + engine(),
          "Create it there by hand, copy its rows, and drop the old table.");
    }
    return List.of("ALTER TABLE " + nameOf(table) + " RENAME TO " + quote(name.table()));
  }

  /**
   * Whether a rollback undoes DDL. If not, give each change one statement, so that a run that died
   * can be finished by the next.
   */
  default boolean isTransactional() {
    return false;
  }

  /** Limits the wait for locks, and may lock the tables that are about to be altered. */
  default List<String> prepare(Duration lockTimeout, List<TargetTable> altered) {
    return List.of();
  }

  /** A query whose one value is the statement that undoes what {@link #prepare} will set. */
  default Optional<String> restorationQuery() {
    return Optional.empty();
  }
}
