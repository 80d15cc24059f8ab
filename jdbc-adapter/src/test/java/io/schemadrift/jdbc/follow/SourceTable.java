package io.schemadrift.jdbc.follow;

import io.schemadrift.jdbc.types.EdgeValues.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A table of the source, which stays the same object through renames and after it is dropped. */
final class SourceTable {
  /** Gives each row a number. In an edge value, {@code #} stands for the number of its batch. */
  final SourceColumn serial =
      new SourceColumn(
          "n", List.of(new ColumnType("integer", List.of("#1", "#2", "#3", "#4", "#5"))), 0);

  final List<SourceColumn> columns = new ArrayList<>(List.of(serial));
  final List<SourceColumn> key = new ArrayList<>();
  final List<SourceColumn> dropped = new ArrayList<>();
  String name;

  /** The name that the target has for it, or null until the target has it. */
  String followedName;

  SourceTable(String name) {
    this.name = name;
    serial.notNull = true;
  }

  String create(Engine engine) {
    StringJoiner sql = new StringJoiner(", ", "CREATE TABLE " + engine.name(name) + " (", ")");
    columns.forEach(column -> sql.add(column.definition(engine)));
    if (!key.isEmpty()) {
      sql.add(
          key.stream()
              .map(column -> engine.name(column.name))
              .collect(Collectors.joining(", ", "PRIMARY KEY (", ")")));
    }
    return sql.toString();
  }

  @Override
  public String toString() {
    return name;
  }
}
