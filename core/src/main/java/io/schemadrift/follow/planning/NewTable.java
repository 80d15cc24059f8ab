package io.schemadrift.follow.planning;

import io.schemadrift.diff.TableLoad;
import io.schemadrift.follow.Action;
import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Creates a table that the target lacks, with as many of its columns as the target can hold. */
final class NewTable {
  private final Draft draft;
  private final Table source;
  private final TableName name;
  private final Table empty;
  private final NewColumns definitions;

  NewTable(Draft draft, TableLoad load) {
    this.draft = draft;
    source = load.source();
    name = load.targetName();
    empty = Table.builder(name).engine(draft.dialect().engine()).columns(List.of()).build();
    definitions = new NewColumns(draft, source, empty);
  }

  void create() {
    try {
      draft.requireAllowed(Action.ADD);
      draft.requireFree(name);
    } catch (RefusedException e) {
      draft.refuse(name, null, "create the table", e);
      return;
    }
    TargetTable table = new TargetTable(draft.snapshot(), name, withOtherColumns(withKey()));
    draft.attempt(
        Action.ADD,
        table,
        null,
        "create the table",
        () -> {
          if (table.table().columns().isEmpty()) {
            throw new RefusedException("it would have no column", "Leave the table out.");
          }
          List<String> statements = draft.dialect().createTable(table);
          draft.requireSchemaOf(name);
          return statements;
        });
  }

  /** A table of the key's columns alone. A key with an ignored column is no key of the rest. */
  private Table withKey() {
    List<String> key = source.primaryKey().map(Constraint::columns).orElse(List.of());
    if (key.isEmpty() || !key.stream().allMatch(column -> source.findColumn(column).isPresent())) {
      return empty;
    }
    Table table =
        empty.toBuilder()
            .mayHideColumns()
            .constraint(Constraint.primaryKey(key.toArray(String[]::new)))
            .build();
    try {
      for (String column : key) {
        table = with(table, source.column(column).toBuilder().nullable(false).build());
      }
      return table;
    } catch (RefusedException e) {
      draft.refuse(
          name,
          null,
          "cannot give the table its primary key (%s): %s"
              .formatted(String.join(", ", key), e.reason()),
          "The table goes without. Add a key of your own, if loads need one.");
      return empty;
    }
  }

  private Table withOtherColumns(Table keyed) {
    Table table = keyed;
    Map<String, Integer> places = new HashMap<>();
    Set<String> key = keyed.columns().stream().map(Column::name).collect(Collectors.toSet());
    for (Column column : source.columns()) {
      places.put(column.name(), places.size());
      try {
        table = key.contains(column.name()) ? table : with(table, column);
      } catch (RefusedException e) {
        draft.refuse(name, column.name(), "add the column " + column.name(), e);
      }
    }
    Comparator<Column> asInSource = Comparator.comparing(c -> places.getOrDefault(c.name(), 0));
    return table.toBuilder().columns(table.columns().stream().sorted(asInSource).toList()).build();
  }

  private Table with(Table table, Column column) {
    return table.toBuilder().column(definitions.define(table, column)).build();
  }
}
