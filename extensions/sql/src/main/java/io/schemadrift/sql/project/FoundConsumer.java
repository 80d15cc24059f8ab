package io.schemadrift.sql.project;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.sql.resolve.Resolver;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.text.Dialect;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A consumer that was found in SQL or in a dbt project. */
record FoundConsumer(Identity identity, Set<TableName> inputs, Logic logic) implements Consumer {
  /** What it does with its inputs. */
  interface Logic extends Serializable {
    void bind(FoundConsumer consumer, Function<TableName, Optional<Table>> tables, Binding binding);
  }

  /**
   * A statement, and the table that each of its table names means.
   *
   * @param hidden for a name whose table the scope may hide, a phrase that says so
   */
  record Statement(
      Query query,
      Dialect dialect,
      Map<List<String>, TableName> names,
      Map<List<String>, String> hidden)
      implements Logic {
    @Override
    public void bind(
        FoundConsumer consumer, Function<TableName, Optional<Table>> tables, Binding binding) {
      new Resolver(
              dialect,
              name -> Optional.ofNullable(names.get(name)).flatMap(tables),
              hidden,
              binding)
          .bind(query, consumer.produces().isPresent() && !consumer.isView());
    }
  }

  /** Code of which only the inputs are known, and those perhaps only by their mention. */
  record Unclear(String cause, int line, List<String> routines) implements Logic {
    @Override
    public void bind(
        FoundConsumer consumer, Function<TableName, Optional<Table>> tables, Binding binding) {
      binding.isUnclear(cause, line);
      routines.forEach(routine -> binding.calls(routine, line));
    }
  }

  /**
   * Something that reads all of its inputs, such as a dashboard.
   *
   * @param doubt why it may need more than that, or null
   */
  record ReadsAll(@Nullable String doubt) implements Logic {
    @Override
    public void bind(
        FoundConsumer consumer, Function<TableName, Optional<Table>> tables, Binding binding) {
      if (doubt != null) {
        binding.isUnclear(doubt, 0);
      }
      for (TableName input : consumer.inputs()) {
        binding.reads(input, 0);
        for (Column column : tables.apply(input).map(Table::columns).orElse(List.of())) {
          binding.uses(ColumnRef.of(input, List.of(column.name())), Binding.Use.READ, 0);
        }
      }
    }
  }

  @Override
  public String name() {
    return identity.name();
  }

  @Override
  public Optional<String> file() {
    return Optional.ofNullable(identity.file());
  }

  @Override
  public Optional<TableName> produces() {
    return Optional.ofNullable(identity.produces());
  }

  @Override
  public boolean isView() {
    return identity.isView();
  }

  @Override
  public void bind(Function<TableName, Optional<Table>> tables, Binding binding) {
    logic.bind(this, tables, binding);
  }
}
