package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.model.names.Names;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.Item;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Aliases;
import io.schemadrift.sql.text.Dialect.Rule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the clauses of one {@code SELECT}, each with the aliases that it sees. */
final class SelectResolver {
  /** More than any engine takes. Stars of stars could double the width with each CTE. */
  static final int MAX_COLUMNS = 20_000;

  private final Resolver resolver;
  private final Dialect dialect;
  private final Query.Select select;
  private final Scope scope;
  private final List<Value> columns = new ArrayList<>();
  private final List<Value> aliases = new ArrayList<>();

  /** The columns that a key of {@code ORDER BY} can mean by their names. */
  private final List<Value> sortable = new ArrayList<>();

  private final Set<ColumnRef> rows = new LinkedHashSet<>();
  private boolean open;

  /** The scope is that of its {@code FROM} clause. */
  SelectResolver(Resolver resolver, Query.Select select, Scope scope) {
    this.resolver = resolver;
    this.select = select;
    dialect = resolver.dialect;
    this.scope = scope;
  }

  Relation resolve(List<Expr> sortKeys) {
    rows.addAll(scope.from().rows());
    select.items().forEach(this::add);
    Relation result = new Relation(columns, open, rows);
    rows.addAll(resolver.sources(select.filter(), in(Aliases.FILTERS)));
    List<Set<ColumnRef>> groups =
        select.groupKeys().stream().map(key -> groupKey(key, result)).toList();
    groups.forEach(rows::addAll);
    select.groupKeys().forEach(key -> checkCapture(key, groups));
    rows.addAll(
        resolver.sources(
            select.groupFilter(),
            in(Aliases.GROUPS).withAliasesFirst(dialect.has(Rule.HAVING_PREFERS_ALIASES))));
    for (Expr key : Relation.concat(select.distinctKeys(), sortKeys)) {
      rows.addAll(sortKey(key, result));
    }
    if (select.distinct()) {
      rows.addAll(result.sources());
    }
    return result;
  }

  private Scope in(Aliases clause) {
    return dialect.seesAliasesIn(clause) ? scope.withAliases(aliases) : scope;
  }

  private void add(Item item) {
    Expr.Star star = item.expr().as(Expr.Star.class);
    if (star != null) {
      add(star);
      return;
    }
    Value value = resolver.value(item.expr(), in(Aliases.LATER_ITEMS), item.line());
    String name = item.name();
    Value column = name == null ? value : value.named(name);
    columns.add(column);
    if (name != null) {
      aliases.add(column);
    }
    if (name != null || !dialect.has(Rule.SORTS_BY_ALIASES_ONLY)) {
      sortable.add(column);
    }
  }

  private void add(Expr.Star star) {
    Relation all = resolver.lookup.expand(star, scope);
    List<Value> expanded = new ArrayList<>(all.columns());
    for (Item item : star.replace()) {
      Expr.Name name =
          new Expr.Name(List.of(Objects.requireNonNullElse(item.name(), "")), item.line());
      resolver.lookup.find(name, Scope.TOP.inner(all.withColumns(Joins.firstOfEachName(expanded))));
      Value value = resolver.value(item.expr(), scope, item.line()).named(name.last());
      expanded.replaceAll(old -> old.key().equals(name.last()) ? value : old);
    }
    rows.addAll(all.rows());
    open |= all.open();
    if (columns.size() + expanded.size() > MAX_COLUMNS) {
      resolver.binding.isUnclear(
          "a query in it has more than " + MAX_COLUMNS + " columns", star.line());
      open = true;
    } else {
      columns.addAll(expanded);
      sortable.addAll(
          dialect.has(Rule.SORTS_BY_ALIASES_ONLY) ? Joins.firstOfEachName(expanded) : expanded);
    }
  }

  /** The sources of the column that a key means by its place. */
  static Optional<Set<ColumnRef>> atPlace(Expr key, Relation result, Binding binding) {
    Expr.Ordinal ordinal = key.as(Expr.Ordinal.class);
    if (ordinal == null || result.open()) {
      return Optional.empty();
    } else if (ordinal.place() < 1 || ordinal.place() > result.columns().size()) {
      binding.fails("there is no column at place " + ordinal.place(), null, ordinal.line());
      return Optional.empty();
    }
    return Optional.of(result.columns().get(ordinal.place() - 1).sources());
  }

  /** A key of {@code GROUP BY} means a column before it means an alias. */
  private Set<ColumnRef> groupKey(Expr key, Relation result) {
    Expr.Name name = bareName(key);
    if (name != null
        && Names.fold(name.last()).equals("all")
        && name.kind() != Expr.Name.Kind.COLUMN) {
      return result.sources();
    }
    boolean selected =
        name != null
            && dialect.has(Rule.KEYS_PREFER_SELECTED)
            && scope.from().named(name.last()).size() > 1;
    return selected
        ? sortKey(key, result)
        : atPlace(key, result, resolver.binding)
            .orElseGet(
                () ->
                    resolver.sources(
                        key, name != null ? scope.withAliases(aliases) : in(Aliases.GROUPS)));
  }

  /** Where a column takes a key from an alias, the alias's own columns are no longer grouped. */
  private void checkCapture(Expr key, List<Set<ColumnRef>> groups) {
    Expr.Name name = bareName(key);
    if (name == null || dialect.has(Rule.LOOSE_GROUPS)) {
      return;
    }
    for (Value alias : aliases) {
      if (alias.key().equals(name.last())
          && !alias.sources().stream()
              .allMatch(source -> groups.stream().anyMatch(group -> group.contains(source)))) {
        resolver.binding.mayFail(
            "it groups by the column " + name + ", and not by its alias of that name",
            name.last(),
            name.line());
      }
    }
  }

  /** A key of {@code ORDER BY} means a selected column before it means any other. */
  private Set<ColumnRef> sortKey(Expr key, Relation result) {
    Expr.Name name = bareName(key);
    if (name == null) {
      return atPlace(key, result, resolver.binding)
          .orElseGet(() -> resolver.sources(key, in(Aliases.GROUPS)));
    }
    List<Value> selected = new ArrayList<>();
    List<Value> aliased =
        dialect.has(Rule.FIRST_DUPLICATE_WINS) ? Relation.named(name.last(), aliases) : List.of();
    for (Value column :
        aliased.isEmpty() ? Relation.named(name.last(), sortable) : aliased.subList(0, 1)) {
      if (selected.stream().noneMatch(other -> other.sources().equals(column.sources()))) {
        selected.add(column);
      }
    }
    return (selected.isEmpty()
            ? resolver.lookup.find(name, scope)
            : resolver.lookup.one(selected, name, 0))
        .sources();
  }

  private static Expr.@Nullable Name bareName(Expr key) {
    Expr.Name name = key.as(Expr.Name.class);
    return name != null && name.steps().size() == 1 ? name : null;
  }
}
