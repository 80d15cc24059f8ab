package io.schemadrift.jdbc.catalog;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose parts arrive from several queries. It starts as known to have no columns,
 * constraints, indexes, comment, query or partition key; a reader says what it could not read.
 */
public final class TableDraft {
  private final TableName name;
  private final Table.Kind kind;
  private final Table.Builder builder;
  private final List<Column> columns = new ArrayList<>(24);
  private int[] positions = new int[24];
  private boolean inOrder = true;
  private boolean columnsKnown = true;

  TableDraft(TableName name, Table.Kind kind) {
    this.name = name;
    this.kind = kind;
    builder =
        Table.builder(name)
            .mayHideColumns()
            .kind(kind)
            .constraints(List.of())
            .indexes(List.of())
            .noComment()
            .viewDefinition(kind.isView() ? Observed.unknown() : Observed.none())
            .partitioning(Observed.none());
  }

  /** A comment as the model holds it, where an empty one is none. */
  public static Observed<String> comment(@Nullable String text) {
    return text == null || text.isEmpty() ? Observed.none() : Observed.of(text);
  }

  /** The value of a fact that is only present or absent. */
  public static @Nullable String flag(boolean present) {
    return present ? Fact.YES : null;
  }

  /** Says that none of a table's constraints and indexes were read. */
  public static Table.Builder unknownKeys(Table.Builder table) {
    table.constraints(List.of()).unknownIndexes();
    for (Constraint.Kind kind : Constraint.Kind.values()) {
      table.unknownConstraints(kind);
    }
    return table;
  }

  /** The table's name. */
  public TableName name() {
    return name;
  }

  /** The table's kind. */
  public Table.Kind kind() {
    return kind;
  }

  /** Takes everything but the columns. */
  public Table.Builder builder() {
    return builder;
  }

  /** Adds a column. Positions may come in any order and have gaps. */
  public void column(int position, Column column) {
    int count = columns.size();
    if (count == positions.length) {
      positions = Arrays.copyOf(positions, 2 * count);
    }
    inOrder &= count == 0 || positions[count - 1] <= position;
    positions[count] = position;
    columns.add(column);
  }

  /** Whether a column was added. */
  public boolean hasColumns() {
    return !columns.isEmpty();
  }

  /** Whether a column of exactly this name was added. */
  public boolean hasColumn(String name) {
    return columns.stream().anyMatch(column -> column.name().equals(name));
  }

  /** The columns so far, in the order in which they were added. */
  public List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  /** Gives a fact to a column that was added. */
  public void columnFact(String column, Fact fact, String value) {
    columns.replaceAll(
        one -> one.name().equals(column) ? one.toBuilder().fact(fact, value).build() : one);
  }

  /** Says that the columns cannot be read, as those of a broken view. */
  public void unknownColumns() {
    columnsKnown = false;
  }

  Table build() {
    if (columnsKnown) {
      builder.columns(inOrder ? columns : sortedColumns());
    }
    return builder.build();
  }

  private List<Column> sortedColumns() {
    return IntStream.range(0, columns.size())
        .boxed()
        .sorted(Comparator.comparingInt(index -> positions[index]))
        .map(columns::get)
        .toList();
  }
}
