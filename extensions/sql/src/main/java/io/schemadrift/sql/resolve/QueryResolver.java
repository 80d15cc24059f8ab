package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Works out the columns of a query. */
final class QueryResolver {
  private final Resolver resolver;
  private final Dialect dialect;

  QueryResolver(Resolver resolver) {
    this.resolver = resolver;
    dialect = resolver.dialect;
  }

  Relation resolve(Query query, Scope scope) {
    return resolve(query, scope, List.of(), anchor -> {});
  }

  /**
   * Resolves a query with the keys that sort it.
   *
   * @param recursion is told the first branch of a union, before the others are resolved
   */
  private Relation resolve(
      Query query, Scope scope, List<Expr> sortKeys, Consumer<Relation> recursion) {
    if (query instanceof Query.Select select) {
      Scope inner = scope.inner(resolver.joins.resolve(select.from(), scope));
      return new SelectResolver(resolver, select, inner).resolve(sortKeys);
    } else if (query instanceof Query.Ordered ordered) {
      return resolve(ordered.query(), scope, Relation.concat(ordered.keys(), sortKeys), recursion)
          .filteredBy(resolver.sources(ordered.limits(), scope));
    } else if (query instanceof Query.With with) {
      Scope inner = scope.declaring();
      with.ctes().forEach(cte -> declare(cte, inner));
      return resolve(with.query(), inner, sortKeys, recursion);
    } else if (query instanceof Query.Write write) {
      return new WriteResolver(resolver, write, scope).resolve();
    }
    List<Relation> branches = new ArrayList<>();
    Relation result;
    if (query instanceof Query.Combined combined) {
      for (Query branch : combined.branches()) {
        branches.add(resolve(branch, scope));
        if (branches.size() == 1) {
          recursion.accept(branches.get(0));
        }
      }
      result =
          combined.byName()
              ? byName(branches)
              : byPlace(branches, "a branch of a set operation", combined.line());
      result = combined.comparesRows() ? result.filteredBy(result.sources()) : result;
    } else {
      Query.Rows rows = (Query.Rows) query;
      rows.rows().forEach(row -> branches.add(row(row, scope, rows.line())));
      result = byPlace(branches, "a row", rows.line());
    }
    return sorted(result, branches, sortKeys, scope);
  }

  private void declare(Query.Cte cte, Scope scope) {
    Relation result =
        resolve(
            cte.query(),
            scope,
            List.of(),
            anchor -> {
              if (cte.recursive()) {
                scope.ctes().put(cte.name(), named(anchor, cte));
              }
            });
    scope.ctes().put(cte.name(), named(result, cte));
  }

  private Relation named(Relation result, Query.Cte cte) {
    List<String> names = cte.columns();
    if (dialect.has(Rule.LONG_COLUMN_LISTS) && !result.open()) {
      names = names.subList(0, Math.min(names.size(), result.columns().size()));
    }
    Relation renamed = resolver.joins.renamed(result, names, cte.line());
    List<Value> extra =
        cte.extraColumns().stream().map(key -> Value.computed(key, Set.of(), cte.line())).toList();
    return renamed.withColumns(Relation.concat(renamed.columns(), extra));
  }

  private Relation row(List<Expr> row, Scope scope, int line) {
    List<Value> columns = new ArrayList<>();
    for (Expr value : row) {
      String name =
          dialect.engine() == Dialect.Engine.DUCKDB
              ? "col" + columns.size()
              : "column" + (columns.size() + 1);
      columns.add(resolver.value(value, scope, line).named(dialect.key(name, false)));
    }
    return new Relation(columns, false, Set.of());
  }

  private Relation byPlace(List<Relation> branches, String what, int line) {
    Relation result = branches.get(0);
    List<Value> columns = new ArrayList<>(result.columns());
    for (Relation branch : branches.subList(1, branches.size())) {
      result = result.filteredBy(branch.rows());
      if (result.open() || branch.open()) {
        result = result.filteredBy(branch.sources());
        continue;
      }
      resolver.requireWidth(
          branch,
          columns.size(),
          what,
          branch.columns().stream().findFirst().map(Value::line).orElse(line));
      for (int i = 0; i < Math.min(columns.size(), branch.columns().size()); i++) {
        columns.set(i, columns.get(i).or(branch.columns().get(i)));
      }
    }
    return result.withColumns(columns);
  }

  private static Relation byName(List<Relation> branches) {
    Relation all = branches.stream().reduce(Relation.EMPTY, Relation::beside);
    Map<String, Value> columns = new LinkedHashMap<>();
    all.columns().forEach(column -> columns.merge(column.key(), column, Value::or));
    return all.withColumns(List.copyOf(columns.values()));
  }

  /**
   * The keys of a set operation name its result. Some engines also take the names of any branch.
   */
  private Relation sorted(Relation result, List<Relation> branches, List<Expr> keys, Scope scope) {
    if (keys.isEmpty()) {
      return result;
    }
    boolean strict = dialect.has(Rule.STRICT_QUALIFIERS);
    Relation visible =
        strict ? result : new Relation(Joins.firstOfEachName(result.columns()), true, Set.of());
    List<Value> others =
        strict
            ? List.of()
            : branches.stream().flatMap(branch -> branch.columns().stream()).toList();
    Scope inner = scope.inner(visible).withAliases(others);
    for (Expr key : keys) {
      Set<ColumnRef> sources =
          SelectResolver.atPlace(key, result, resolver.binding)
              .orElseGet(() -> resolver.sources(key, inner));
      result = result.filteredBy(sources);
    }
    return result;
  }
}
