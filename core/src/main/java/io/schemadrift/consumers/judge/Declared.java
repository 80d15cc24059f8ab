package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A consumer that is a hand-made list of columns. */
public record Declared(String name, List<Part> parts) implements Consumer {
  /**
   * The columns of one table.
   *
   * @param columns empty for all of a table that the snapshot lacks
   * @param namesakes the tables that may be meant, if it is not there
   */
  public record Part(
      TableName table, List<List<String>> columns, boolean writes, List<TableName> namesakes)
      implements Serializable {}

  /** This consumer with some more columns, or with all of the table's if none is given. */
  public Declared and(Snapshot snapshot, String table, List<String> columns, boolean writes) {
    Optional<Table> found = snapshot.findTable(table);
    List<Column> known = found.map(Table::columns).orElse(List.of());
    List<List<String>> paths =
        columns.isEmpty()
            ? namesOf(known)
            : columns.stream().map(text -> path(text, known)).toList();
    // One that the snapshot lacks may be a model's.
    int dot = table.lastIndexOf('.');
    TableName name =
        found
            .map(Table::name)
            .orElse(TableName.of(table.substring(0, Math.max(0, dot)), table.substring(dot + 1)));
    List<TableName> namesakes =
        found.isPresent()
            ? List.of()
            : snapshot.tables().stream()
                .map(Table::name)
                .filter(other -> other.table().equalsIgnoreCase(name.table()))
                .toList();
    Part part = new Part(name, paths, writes, namesakes);
    return new Declared(this.name, Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  private static List<List<String>> namesOf(List<Column> columns) {
    return columns.stream().map(column -> List.of(column.name())).toList();
  }

  private static List<String> path(String text, List<Column> columns) {
    boolean whole = Names.find(columns, Column::name, text).isPresent();
    return whole ? List.of(text) : List.of(text.split("\\.", -1));
  }

  @Override
  public Set<TableName> inputs() {
    return parts.stream()
        .flatMap(part -> Stream.concat(Stream.of(part.table()), part.namesakes().stream()))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  @Override
  public void bind(Function<TableName, Optional<Table>> tables, Binding binding) {
    for (Part part : parts) {
      Table table = tables.apply(part.table()).orElse(null);
      if (table == null) {
        String missing = part.table().toString();
        binding.fails("there is no table " + missing + ", or more than one", missing, 0);
        continue;
      }
      List<String> named = new ArrayList<>();
      for (List<String> path :
          part.columns().isEmpty() ? namesOf(table.columns()) : part.columns()) {
        find(table, path, binding)
            .ifPresent(
                column -> {
                  named.add(column.path().get(0));
                  binding.uses(column, Binding.Use.NAMED, 0);
                  binding.uses(column, part.writes() ? Binding.Use.WRITTEN : Binding.Use.READ, 0);
                });
      }
      if (part.writes()) {
        binding.inserts(part.table(), named, 0);
      } else {
        binding.reads(part.table(), 0);
      }
    }
  }

  private static Optional<ColumnRef> find(Table table, List<String> path, Binding binding) {
    List<String> spelled = new ArrayList<>();
    List<Column> level = table.columns();
    for (String step : path) {
      Column column = Names.find(level, Column::name, step).orElse(null);
      if (column == null) {
        binding.fails(table.name() + " has no column " + String.join(".", path), step, 0);
        return Optional.empty();
      }
      spelled.add(column.name());
      level = column.type().members();
    }
    return Optional.of(ColumnRef.of(table.name(), spelled));
  }
}
