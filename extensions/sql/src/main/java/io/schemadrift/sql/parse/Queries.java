package io.schemadrift.sql.parse;

import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.From;
import io.schemadrift.sql.syntax.Item;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.text.Dialect;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.Distinct;
import net.sf.jsqlparser.statement.select.GroupByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.TableStatement;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Reads the queries of one statement, and notes which of its table names are no CTE's. */
final class Queries {
  private final MaskedText text;
  private final Predicate<String> pastedCte;
  private final Set<List<String>> tables = new LinkedHashSet<>();
  private final List<String> visibleCtes = new ArrayList<>();

  /** The query of a recursive CTE, whose later branches see the CTE's name. */
  private final IdentityHashMap<Select, String> recursions = new IdentityHashMap<>();

  Queries(MaskedText text, Predicate<String> pastedCte) {
    this.pastedCte = pastedCte;
    this.text = text;
  }

  MaskedText text() {
    return text;
  }

  Set<List<String>> tables() {
    return tables;
  }

  Query of(Select select) {
    int line = text.line(select, text.firstLine());
    return with(
        select.getWithItemsList(),
        () -> {
          Query body = body(select, line);
          List<Expr> keys =
              orEmpty(select.getOrderByElements()).stream()
                  .map(key -> expr(line, key.getExpression()))
                  .toList();
          Expr limits = expr(line, select.getLimit(), select.getOffset(), select.getFetch());
          return keys.isEmpty() && limits.parts().isEmpty()
              ? body
              : new Query.Ordered(body, keys, limits);
        });
  }

  /** Reads a statement while its CTEs are visible. */
  Query with(@Nullable List<WithItem<?>> items, Supplier<Query> body) {
    if (items == null || items.isEmpty()) {
      return body.get();
    }
    boolean recursive =
        text.dialect().has(Dialect.Rule.ALWAYS_RECURSIVE)
            || items.stream().anyMatch(WithItem::isRecursive);
    int outer = visibleCtes.size();
    List<Query.Cte> ctes = new ArrayList<>();
    for (WithItem<?> item : items) {
      if (item.getAlias() == null || !pastedCte.test(text.key(item.getAliasName()))) {
        Query.Cte cte = cte(item, recursive);
        ctes.add(cte);
        visibleCtes.add(cte.name());
      }
    }
    Query query = new Query.With(ctes, body.get());
    visibleCtes.subList(outer, visibleCtes.size()).clear();
    return query;
  }

  private Query.Cte cte(WithItem<?> item, boolean recursive) {
    Object statement = item.getParenthesedStatement();
    int line = text.line(statement, text.firstLine());
    if (statement == null) {
      throw new Unparsed("it declares a function", line);
    }
    String name = text.key(item.getAliasName());
    Object inner = statement;
    while (inner instanceof ParenthesedSelect brackets) {
      inner = brackets.getSelect();
    }
    boolean seesItself = recursive && inner instanceof SetOperationList;
    if (seesItself) {
      recursions.put((Select) inner, name);
    }
    List<String> columns =
        orEmpty(item.getWithItemList()).stream()
            .map(column -> text.key(column.toString()))
            .toList();
    List<String> extra = new ArrayList<>();
    if (item.getSearchClause() != null) {
      extra.add(text.key(item.getSearchClause().getSequenceColumnName()));
    }
    if (item.getCycleClause() != null) {
      extra.add(text.key(item.getCycleClause().getMarkColumnName()));
      extra.add(text.key(item.getCycleClause().getPathColumnName()));
    }
    Query query = statement instanceof Select select ? of(select) : new Writes(this).of(statement);
    return new Query.Cte(name, columns, extra, query, seesItself, line);
  }

  private Query body(Select select, int line) {
    if (select instanceof ParenthesedSelect brackets) {
      return of(brackets.getSelect());
    } else if (select instanceof PlainSelect plain) {
      return plain(plain, line);
    } else if (select instanceof SetOperationList list) {
      return combined(list, line);
    } else if (select instanceof Values values) {
      ExpressionList<?> all = values.getExpressions();
      List<?> rows = all instanceof ParenthesedExpressionList ? List.of(all) : all;
      return new Query.Rows(rows.stream().map(row -> row(row, line)).toList(), line);
    } else if (select instanceof TableStatement table) {
      return everything(new FromClause(this, line).read(table.getTable(), null), line);
    }
    throw new Unparsed("this kind of query is not supported", line);
  }

  /** The values of a row, or the one value that stands for a row. */
  List<Expr> row(Object row, int line) {
    Object values =
        row instanceof Function call && call.getName().equalsIgnoreCase("row")
            ? call.getParameters()
            : row;
    List<?> each = values instanceof ExpressionList<?> list ? list : List.of(row);
    return each.stream().map(value -> expr(text.line(value, line), value)).toList();
  }

  static Query everything(List<From> from, int line) {

    return Query.Select.of(List.of(Item.star(line)), from);
  }

  private Query plain(PlainSelect select, int line) {
    FromClause clause = new FromClause(this, line);
    List<From> from = clause.readOfQuery(select.getFromItem(), select.getJoins());
    orEmpty(select.getLateralViews()).forEach(view -> from.add(clause.lateralView(view)));
    List<Expr> groupKeys = new ArrayList<>();
    GroupByElement groupBy = select.getGroupBy();
    if (groupBy != null) {
      addKeys(groupBy.getGroupByExpressionList(), groupKeys, line);
    }
    Distinct distinct = select.getDistinct();
    List<SelectItem<?>> distinctOn = orEmpty(distinct == null ? null : distinct.getOnSelectItems());
    return new Query.Select(
        items(select.getSelectItems(), line),
        distinct != null && distinctOn.isEmpty(),
        from,
        expr(
            line,
            clause.lateConditions(),
            select.getPreWhere(),
            select.getWhere(),
            select.getOracleHierarchical()),
        groupKeys,
        expr(line, select.getHaving(), select.getWindowDefinitions(), select.getQualify()),
        distinctOn.stream().map(key -> expr(line, key.getExpression())).toList());
  }

  /** The members of a grouping set are keys too, and so may be aliases. */
  private void addKeys(@Nullable Object key, List<Expr> keys, int line) {
    if (key instanceof Function call && call.getName().matches("(?i)rollup|cube")) {
      addKeys(call.getParameters(), keys, line);
    } else if (key instanceof ExpressionList<?> list) {
      list.forEach(member -> addKeys(member, keys, line));
    } else if (key != null) {
      keys.add(expr(line, key));
    }
  }

  private Query combined(SetOperationList list, int line) {
    String cte = recursions.get(list);
    List<Query> branches = new ArrayList<>();
    for (Select branch : list.getSelects()) {
      branches.add(of(branch));
      if (cte != null && branches.size() == 1) {
        visibleCtes.add(cte);
      }
    }
    if (cte != null) {
      visibleCtes.remove(visibleCtes.size() - 1);
    }
    List<String> operations =
        list.getOperations().stream().map(operation -> Names.fold(operation.toString())).toList();
    return new Query.Combined(
        branches,
        !operations.stream().allMatch(operation -> operation.startsWith("union all")),
        operations.stream().anyMatch(operation -> operation.contains("by name")),
        line);
  }

  List<Item> items(@Nullable List<SelectItem<?>> items, int line) {
    return orEmpty(items).stream().map(item -> item(item, text.line(item, line))).toList();
  }

  private Item item(SelectItem<?> item, int line) {
    Expression value = item.getExpression();
    if (item.getAlias() != null) {
      return new Item(expr(line, value), text.key(item.getAlias().getName()), line);
    } else if (text.dialect().has(Dialect.Rule.ALIAS_BY_EQUALS)
        && value instanceof EqualsTo equals
        && equals.getLeftExpression() instanceof Column alias) {
      return new Item(
          expr(line, equals.getRightExpression()), text.key(alias.getColumnName()), line);
    }
    Expr expr = expr(line, value);
    boolean madeUp = !expr.plain() && text.dialect().has(Dialect.Rule.NAMES_EXPRESSIONS);
    return new Item(expr, madeUp ? madeUpName(value) : null, line);
  }

  private @Nullable String madeUpName(Object value) {
    Object node = Expressions.bare(value);
    if (node instanceof CastExpression cast) {
      return madeUpName(cast.getLeftExpression());
    } else if (node instanceof Column column) {
      return text.key(column.getColumnName());
    } else if (node instanceof Function call) {
      return text.key(call.getMultipartName().get(call.getMultipartName().size() - 1));
    } else if (node instanceof AnalyticExpression call) {
      return text.dialect().key(call.getName(), false);
    }
    return node instanceof ExtractExpression ? "extract" : null;
  }

  Expr expr(int line, @Nullable Object... nodes) {
    return Expressions.of(this, line, nodes);
  }

  Expr.Name name(Column column, int line) {
    List<String> steps =
        new ArrayList<>(column.getTable() == null ? List.of() : steps(column.getTable()));
    SqlToken last = text.unmask(column.getColumnName());
    steps.add(text.dialect().key(last));
    Expr.Name.Kind kind = Expr.Name.Kind.COLUMN;
    if (last.isWord() && BuiltInValues.has(last.lower())) {
      kind = Expr.Name.Kind.OR_BUILT_IN;
    } else if (last.text().endsWith(")")) {
      // Some engines name a subquery's column by its expression.
      kind = Expr.Name.Kind.OR_BUILT_IN;
    } else if (steps.size() == 1 && text.mayBeString(last)) {
      kind = Expr.Name.Kind.OR_TEXT;
    }
    return new Expr.Name(List.copyOf(steps), steps.size(), kind, text.line(column, line));
  }

  List<Expr.Name> names(@Nullable List<Column> columns, int line) {
    return orEmpty(columns).stream().map(column -> name(column, line)).toList();
  }

  /** The parts of a table's name, from the outermost on. */
  List<String> steps(Table table) {
    List<String> steps = new ArrayList<>();
    for (String part : table.getNameParts()) {
      if (part != null && !part.isEmpty()) {
        steps.add(0, text.key(part));
      }
    }
    return List.copyOf(steps);
  }

  /** A table's name in {@code FROM}, where a CTE hides a table. */
  From named(List<String> name, From.As as) {
    return name.size() == 1 && visibleCtes.contains(name.get(0))
        ? new From.Named(name.get(0), as)
        : stored(name, as);
  }

  From.Stored stored(List<String> name, From.As as) {
    tables.add(name);
    return new From.Stored(name, as);
  }

  static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }
}
