package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Rule;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Binds one statement, and evaluates its expressions to the columns that they are made from. */
public final class Resolver {
  /** The last column of a result that has more, which are not known. */
  static final String MORE_COLUMNS = "*";

  private static final DataType COMPUTED = DataType.parse("");

  final Dialect dialect;
  final Binding binding;
  final Lookup lookup;
  final Joins joins;
  final QueryResolver queries;

  /**
   * Starts to bind a statement.
   *
   * @param tables gives the table that a name in the statement stands for
   * @param hidden why a name stands for no table, where more is known than that there is none
   */
  public Resolver(
      Dialect dialect,
      Function<List<String>, Optional<Table>> tables,
      Map<List<String>, String> hidden,
      Binding binding) {
    this.dialect = dialect;
    this.binding = binding;
    lookup = new Lookup(dialect, binding);
    joins = new Joins(this, tables, hidden);
    queries = new QueryResolver(this);
  }

  /**
   * Tells the binding what the statement uses and returns.
   *
   * @param stored whether its result becomes a table, whose columns need distinct names
   */
  public void bind(Query statement, boolean stored) {
    Relation result = queries.resolve(statement, Scope.TOP);
    if (dialect.has(Rule.FIRST_DUPLICATE_WINS)) {
      result = joins.subquery(result);
    }
    use(result, 0);
    if (stored && !dialect.has(Rule.FIRST_DUPLICATE_WINS)) {
      requireDistinct(result);
    }
    for (Value column : result.columns()) {
      DataType type = column.type();
      Column returned =
          Column.of(
              column.name().isEmpty() ? "?column?" : column.name(), type == null ? COMPUTED : type);
      binding.returns(returned, column.sources(), type != null);
    }
    if (result.open()) {
      binding.returns(Column.of(MORE_COLUMNS, COMPUTED), Set.of(), false);
    }
  }

  /** Notes that a result leaves the statement, or is written by it. */
  void use(Relation result, int line) {
    for (Value column : result.columns()) {
      for (ColumnRef source : column.sources()) {
        binding.uses(source, Binding.Use.READ, column.line());
        if (column.starred()) {
          binding.uses(source, Binding.Use.BY_PLACE, column.line());
        }
      }
    }
    result.rows().forEach(source -> binding.uses(source, Binding.Use.FILTERED, line));
  }

  void requireDistinct(Relation relation) {
    Set<String> seen = new HashSet<>();
    for (Value column : relation.columns()) {
      if (!column.key().isEmpty() && !seen.add(column.key())) {
        binding.mayFail("it has two columns named " + column.name(), column.name(), column.line());
      }
    }
  }

  /** An expression as a column. */
  Value value(Expr expr, Scope scope, int line) {
    Expr.Name name = expr.as(Expr.Name.class);
    return name != null ? lookup.find(name, scope) : Value.computed("", sources(expr, scope), line);
  }

  Set<ColumnRef> sources(Expr expr, Scope scope) {
    Set<ColumnRef> sources = new LinkedHashSet<>();
    for (Expr.Part part : expr.parts()) {
      if (part instanceof Expr.Name name) {
        sources.addAll(lookup.find(name, scope).sources());
      } else if (part instanceof Expr.Star star) {
        sources.addAll(lookup.expand(star, scope).sources());
      } else if (part instanceof Expr.Subquery subquery) {
        Relation result = queries.resolve(subquery.query(), scope);
        sources.addAll(result.rows());
        sources.addAll(subquery.width() == Expr.Subquery.EXISTS ? Set.of() : result.sources());
        if (subquery.width() > 0 && !result.open() && result.columns().size() != subquery.width()) {
          // Its one column may be a row.
          binding.mayFail(
              wrongWidth("a subquery", result.columns().size(), subquery.width()),
              null,
              subquery.line());
        }
      } else if (part instanceof Expr.Text text && text.comparedWith() != null) {
        expect(lookup.find(text.comparedWith(), scope), text);
      } else if (part instanceof Expr.Call call) {
        binding.calls(call.function(), call.line());
      } else if (part instanceof Expr.Aggregate aggregate) {
        sources.addAll(sources(aggregate.arguments(), scope));
        requireOwnColumn(aggregate, scope);
      } else if (part instanceof Expr.Lambda lambda) {
        List<Value> parameters =
            lambda.parameters().stream().map(key -> Value.computed(key, Set.of(), 0)).toList();
        sources.addAll(
            sources(lambda.body(), scope.inner(new Relation(parameters, false, Set.of()))));
      }
    }
    return sources;
  }

  /**
   * An aggregate of only outer columns moves to the outer query, which seldom has a place for it.
   */
  private void requireOwnColumn(Expr.Aggregate aggregate, Scope scope) {
    List<Expr.Name> names =
        aggregate.arguments().parts().stream()
            .filter(Expr.Name.class::isInstance)
            .map(Expr.Name.class::cast)
            .toList();
    if (!names.isEmpty() && names.stream().noneMatch(scope::mayHaveItself)) {
      Expr.Name name = names.get(0);
      binding.mayFail(
          "the query that aggregates " + name + " has no such column", name.last(), name.line());
    }
  }

  void expect(Value column, Expr.Text text) {
    if (column.element(dialect).hasLabels()) {
      column.sources().forEach(source -> binding.expects(source, text.text(), text.line()));
    }
  }

  void requireWidth(Relation relation, int width, String what, int line) {
    if (!relation.open() && relation.columns().size() != width) {
      binding.fails(wrongWidth(what, relation.columns().size(), width), null, line);
    }
  }

  private static String wrongWidth(String what, int has, int needs) {
    return what + " has " + has + (has == 1 ? " column" : " columns") + " where it needs " + needs;
  }
}
