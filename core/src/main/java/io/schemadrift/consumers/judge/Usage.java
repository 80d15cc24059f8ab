package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.model.Column;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that a consumer told its binding. */
public final class Usage implements Binding, Serializable {
  private static final long serialVersionUID = 1;

  record Output(Column column, Set<ColumnRef> sources, boolean copied) implements Serializable {
    Output named(String name) {
      return new Output(column.toBuilder().name(name).build(), sources, copied);
    }
  }

  private final Map<TableName, TableUsage> tables = new HashMap<>();
  final Map<String, Integer> routines = new HashMap<>();
  final List<Output> outputs = new ArrayList<>();
  final Set<Fault> faults = new LinkedHashSet<>();
  private @Nullable Fault trouble;

  Usage() {}

  /** The first reason for which the consumer counts as unresolved. */
  public Optional<Fault> trouble() {
    return Optional.ofNullable(trouble);
  }

  TableUsage of(TableName table) {
    TableUsage known = tables.get(table);
    return known == null ? new TableUsage() : known;
  }

  private TableUsage noted(TableName table) {
    return tables.computeIfAbsent(table, name -> new TableUsage());
  }

  @Override
  public void reads(TableName table, int line) {
    TableUsage usage = noted(table);
    usage.readAt = usage.readAt == TableUsage.NOWHERE ? line : usage.readAt;
  }

  @Override
  public void writes(TableName table, int line) {
    noted(table).writtenAt = line;
  }

  @Override
  public void inserts(TableName table, Collection<String> columns, int line) {
    writes(table, line);
    noted(table).inserts.add(new TableUsage.Insert(Set.copyOf(columns), line));
  }

  @Override
  public void uses(ColumnRef column, Use use, int line) {
    noted(column.table())
        .columns
        .merge(column, new TableUsage.Uses(EnumSet.of(use), line), TableUsage.Uses::and);
  }

  @Override
  public void expects(ColumnRef column, String label, int line) {
    noted(column.table()).labels.add(new TableUsage.Label(column, label, line));
  }

  @Override
  public void calls(String routine, int line) {
    routines.putIfAbsent(Names.fold(routine), line);
  }

  @Override
  public void returns(Column column, Set<ColumnRef> sources, boolean copied) {
    outputs.add(new Output(column, Set.copyOf(sources), copied));
  }

  @Override
  public void fails(String cause, @Nullable String name, int line) {
    mayFail(cause, name, line);
    isUnclear(cause, line);
  }

  @Override
  public void mayFail(String cause, @Nullable String name, int line) {
    faults.add(new Fault(cause, name, line));
  }

  @Override
  public void isUnclear(String cause, int line) {
    if (trouble == null) {
      trouble = new Fault(cause, null, line);
    }
  }
}
