package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.From;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Works out the columns of a {@code FROM} clause. */
final class Joins {
  private final Resolver resolver;
  private final Dialect dialect;
  private final Binding binding;
  private final Function<List<String>, Optional<Table>> tables;
  private final Map<List<String>, String> hidden;

  Joins(
      Resolver resolver,
      Function<List<String>, Optional<Table>> tables,
      Map<List<String>, String> hidden) {
    this.resolver = resolver;
    this.tables = tables;
    this.hidden = hidden;
    dialect = resolver.dialect;
    binding = resolver.binding;
  }

  Relation resolve(List<From> entries, Scope outer) {
    Relation all = Relation.EMPTY;
    for (From entry : entries) {
      all = all.beside(resolve(entry, outer, all));
    }
    return all;
  }

  /** One entry, which sees what stands to its left only if it is lateral. */
  Relation resolve(From entry, Scope outer, Relation left) {
    if (entry instanceof From.Stored stored) {
      table(stored).ifPresent(table -> binding.reads(table.name(), stored.as().line()));
      return stored(stored);
    } else if (entry instanceof From.Named named) {
      return as(subquery(outer.cte(named.cte())), List.of(named.cte()), named.as());
    } else if (entry instanceof From.Derived derived) {
      Scope scope =
          derived.lateral() || dialect.has(Rule.ALWAYS_LATERAL) ? outer.inner(left) : outer;
      Relation result =
          renamed(
              resolver.queries.resolve(derived.query(), scope),
              derived.as().columns(),
              derived.as().line());
      return as(
          subquery(result),
          List.of(),
          new From.As(derived.as().name(), List.of(), derived.as().line()));
    } else if (entry instanceof From.Generated call) {
      Relation result = TableFunctions.resolve(call, outer.inner(left), resolver);
      return as(
          result,
          List.of(call.function()),
          new From.As(call.as().name(), List.of(), call.as().line()));
    } else if (entry instanceof From.Reshaped pivot) {
      Relation source = resolve(pivot.source(), outer, left);
      Set<ColumnRef> used = resolver.sources(pivot.arguments(), outer.inner(source));
      List<Value> kept =
          source.columns().stream()
              .filter(column -> column.sources().isEmpty() || !used.containsAll(column.sources()))
              .toList();
      return as(
          new Relation(kept, true, source.rows()).filteredBy(source.sources()),
          List.of(),
          pivot.as());
    }
    From.Joined joined = (From.Joined) entry;
    Relation result = resolve(joined.first(), outer, left);
    for (From.Step step : joined.steps()) {
      result =
          join(
              result,
              resolve(step.right(), outer, left.beside(result)),
              step,
              dialect.has(Rule.ALWAYS_LATERAL) ? outer.inner(left) : outer);
    }
    return joined.as().name() == null ? result : as(subquery(result), List.of(), joined.as());
  }

  Optional<Table> table(From.Stored stored) {
    return tables.apply(stored.name());
  }

  /** A table's columns under its alias. */
  Relation stored(From.Stored stored) {
    int line = stored.as().line();
    Table table = table(stored).orElse(null);
    if (table == null) {
      boolean builtIn = stored.name().size() == 1 && stored.name().get(0).equalsIgnoreCase("dual");
      if (!builtIn) {
        String missing =
            "there is no table " + String.join(".", stored.name()) + ", or more than one";
        binding.isUnclear(hidden.getOrDefault(stored.name(), missing), line);
      }
      return as(builtIn ? Relation.EMPTY : Relation.UNKNOWN, stored.name(), stored.as());
    }
    List<Value> columns = new ArrayList<>(table.columns().size());
    for (Column column : table.columns()) {
      ColumnRef source = ColumnRef.of(table.name(), List.of(column.name()));
      columns.add(
          new Value(
              column.name(),
              dialect.keyOfStored(column.name()),
              Set.of(source),
              column.type(),
              line));
    }
    boolean open =
        columns.removeIf(column -> column.name().equals(Resolver.MORE_COLUMNS))
            || !table.knowsColumns();
    return as(new Relation(columns, open, Set.of()), stored.name(), stored.as());
  }

  private Relation as(Relation relation, List<String> ownName, From.As as) {
    Relation renamed = renamed(relation, as.columns(), as.line());
    List<String> name = as.name() == null ? ownName : List.of(as.name());
    return renamed.withRanges(
        name.isEmpty() ? List.of() : List.of(new Relation.Range(name, as.name() != null, renamed)));
  }

  /** Gives the first columns these names. */
  Relation renamed(Relation relation, List<String> names, int line) {
    if (names.isEmpty()) {
      return relation;
    } else if (relation.open()) {
      List<Value> given =
          names.stream().map(name -> Value.computed(name, relation.sources(), line)).toList();
      return relation.withColumns(firstOfEachName(Relation.concat(given, relation.columns())));
    }
    List<Value> columns = new ArrayList<>(relation.columns());
    if (names.size() > columns.size() || dialect.has(Rule.FULL_COLUMN_LISTS)) {
      resolver.requireWidth(relation, names.size(), "a query with a column list", line);
    }
    for (int i = 0; i < Math.min(names.size(), columns.size()); i++) {
      columns.set(i, columns.get(i).named(names.get(i)));
    }
    return relation.withColumns(columns);
  }

  /** A result as the query around it sees it. */
  Relation subquery(Relation result) {
    if (dialect.has(Rule.NO_DUPLICATES)) {
      resolver.requireDistinct(result);
    } else if (dialect.has(Rule.FIRST_DUPLICATE_WINS)) {
      Set<String> seen = new HashSet<>();
      List<Value> columns = new ArrayList<>();
      for (Value column : result.columns()) {
        String key = column.key();
        for (int copy = 1; !column.key().isEmpty() && !seen.add(key); copy++) {
          key = column.key() + "_" + copy;
        }
        columns.add(column.named(key));
      }
      return result.withColumns(columns);
    }
    return result;
  }

  static List<Value> firstOfEachName(List<Value> columns) {
    Set<String> seen = new HashSet<>();
    return columns.stream().filter(column -> seen.add(column.key())).toList();
  }

  private Relation join(Relation left, Relation right, From.Step step, Scope outer) {
    Relation both = left.beside(right);
    both = both.filteredBy(resolver.sources(step.on(), outer.inner(both)));
    List<Expr.Name> using = step.natural() ? shared(left, right, step.line()) : step.using();
    if (!using.isEmpty()) {
      both = merge(both, left, right, using);
    }
    return step.filtersOnly() ? left.filteredBy(both.rows()) : both;
  }

  private List<Expr.Name> shared(Relation left, Relation right, int line) {
    List<Expr.Name> names =
        firstOfEachName(left.columns()).stream()
            .map(Value::key)
            .filter(key -> !key.isEmpty() && !right.named(key).isEmpty())
            .map(key -> new Expr.Name(List.of(key), line))
            .toList();
    if (names.isEmpty()
        && dialect.has(Rule.STRICT_NATURAL_JOINS)
        && !left.open()
        && !right.open()) {
      binding.fails("a natural join has no shared column", null, line);
    }
    return names;
  }

  /** Makes one column of each pair that is joined by its name. */
  private Relation merge(Relation both, Relation left, Relation right, List<Expr.Name> using) {
    Map<String, Value> merged = new LinkedHashMap<>();
    Relation leftmost =
        dialect.has(Rule.FLAT_JOINS) ? left.withColumns(firstOfEachName(left.columns())) : left;
    for (Expr.Name name : using) {
      Value first = resolver.lookup.find(name, Scope.TOP.inner(leftmost));
      merged.put(name.last(), first.or(resolver.lookup.find(name, Scope.TOP.inner(right))));
    }
    List<Value> columns = new ArrayList<>();
    boolean stay = dialect.has(Rule.SHARED_COLUMNS_STAY) && !left.open();
    if (!stay) {
      columns.addAll(merged.values());
    }
    for (Value column : left.columns()) {
      if (stay || !merged.containsKey(column.key())) {
        columns.add(merged.getOrDefault(column.key(), column));
      }
    }
    right.columns().stream()
        .filter(column -> !merged.containsKey(column.key()))
        .forEach(columns::add);
    List<Value> shared = List.copyOf(merged.values());
    return both.withColumns(columns)
        .preferring(
            dialect.has(Rule.SHARED_COLUMNS_WIN)
                ? firstOfEachName(Relation.concat(shared, both.preferred()))
                : List.of())
        .filteredBy(Relation.sourcesOf(shared));
  }
}
