package io.schemadrift.report;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.diff.Sketch;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A model that selects one column of a table by name, on line 4 of its file if it has one. */
public record Model(String name, String path, String table, String column) implements Consumer {
  /** Models m0 to m(length - 1), each of which reads the one before it. */
  public static Consumers chain(Snapshot before, String table, String column, int length) {
    Consumers.Builder chain = Consumers.builder(before);
    for (int i = 0; i < length; i++) {
      chain.add(new Model("m" + i, null, i == 0 ? table : "m" + (i - 1), column));
    }
    return chain.build();
  }

  @Override
  public Optional<String> file() {
    return Optional.ofNullable(path);
  }

  @Override
  public Optional<TableName> produces() {
    return Optional.of(Sketch.name(name));
  }

  @Override
  public Set<TableName> inputs() {
    return Set.of(Sketch.name(table));
  }

  @Override
  public void bind(Function<TableName, Optional<Table>> tables, Binding binding) {
    int line = path == null ? 0 : 4;
    TableName input = Sketch.name(table);
    binding.reads(input, line);
    Optional<Column> found = tables.apply(input).flatMap(known -> known.findColumn(column));
    if (found.isEmpty()) {
      binding.fails("there is no column " + column, column, line);
      return;
    }
    ColumnRef used = ColumnRef.of(input, List.of(column));
    binding.uses(used, Binding.Use.NAMED, line);
    binding.uses(used, Binding.Use.READ, line);
    binding.returns(found.get(), Set.of(used), true);
  }
}
