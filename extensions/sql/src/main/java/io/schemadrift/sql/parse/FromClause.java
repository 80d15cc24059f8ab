package io.schemadrift.sql.parse;

import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.From;
import io.schemadrift.sql.text.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.LateralSubSelect;
import net.sf.jsqlparser.statement.select.LateralView;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.Pivot;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.TableFunction;
import net.sf.jsqlparser.statement.select.UnPivot;
import org.jspecify.annotations.Nullable;

/** Reads one {@code FROM} clause. */
final class FromClause {
  private final Queries queries;
  private final MaskedText text;
  private final int line;
  private final List<Expression> lateConditions = new ArrayList<>();

  FromClause(Queries queries, int line) {
    this.queries = queries;
    this.text = queries.text();
    this.line = line;
  }

  /** The conditions of joins that see the whole clause. */
  List<Expression> lateConditions() {
    return lateConditions;
  }

  /** The entries of a query's clause, which commas part. */
  List<From> readOfQuery(@Nullable FromItem first, @Nullable List<Join> joins) {
    return read(first, joins, text.dialect().has(Dialect.Rule.FLAT_JOINS));
  }

  List<From> read(@Nullable FromItem first, @Nullable List<Join> joins) {
    return read(first, joins, false);
  }

  private List<From> read(@Nullable FromItem first, @Nullable List<Join> joins, boolean flat) {
    List<From> entries = new ArrayList<>();
    if (first == null) {
      return entries;
    }

    From left = entry(first, false);
    List<From.Step> steps = new ArrayList<>();
    for (Join join : Queries.orEmpty(joins)) {
      From right = entry(join.getFromItem(), join.isApply());
      int at = text.line(join, line);
      if (join.isSimple() && !flat) {
        entries.add(joined(left, steps));
        left = right;
        steps = new ArrayList<>();
        continue;
      }
      if (flat) {
        lateConditions.addAll(join.getOnExpressions());
      }
      Expr on = flat ? Expr.NOTHING : queries.expr(at, join.getOnExpressions());
      steps.add(
          new From.Step(
              right,
              on,
              queries.names(join.getUsingColumns(), at),
              join.isNatural(),
              join.isSemi(),
              at));
    }
    entries.add(joined(left, steps));
    return entries;
  }

  private From joined(From first, List<From.Step> steps) {
    return steps.isEmpty() ? first : new From.Joined(first, steps, as(null, line));
  }

  From entry(FromItem item, boolean applied) {
    int at = text.line(item, line);
    From from = unshaped(item, applied, at);
    if (item.getPivot() != null) {
      Pivot pivot = item.getPivot();
      return new From.Reshaped(
          from,
          queries.expr(at, pivot.getFunctionItems(), pivot.getForColumns()),
          as(pivot.getAlias(), at));
    } else if (item.getUnPivot() != null) {
      UnPivot pivot = item.getUnPivot();
      return new From.Reshaped(
          from, queries.expr(at, pivot.getUnPivotInClause()), as(pivot.getAlias(), at));
    }
    return from;
  }

  private From unshaped(FromItem item, boolean applied, int at) {
    From.As as = as(item.getAlias(), at);
    if (item instanceof Table table) {
      return queries.named(queries.steps(table), as);
    } else if (item instanceof Select select) {
      return new From.Derived(queries.of(select), applied || item instanceof LateralSubSelect, as);
    } else if (item instanceof ParenthesedFromItem brackets) {
      return new From.Joined(
          together(read(brackets.getFromItem(), brackets.getJoins())), List.of(), as);
    } else if (item instanceof TableFunction call) {
      Function first = call.getFunctions().get(0);
      String name = text.key(first.getMultipartName().get(first.getMultipartName().size() - 1));
      boolean unnests = name.equalsIgnoreCase("unnest") && call.getFunctions().size() == 1;
      return new From.Generated(
          name,
          queries.expr(
              at, unnests ? first.getParameters().toArray() : call.getFunctions().toArray()),
          call.getWithClause() != null,
          as);
    }
    throw new Unparsed("this kind of FROM entry is not supported", at);
  }

  /** The entries as one. */
  From together(List<From> entries) {
    return joined(
        entries.get(0),
        entries.stream()
            .skip(1)
            .map(right -> new From.Step(right, Expr.NOTHING, List.of(), false, false, line))
            .toList());
  }

  From lateralView(LateralView view) {
    From.As column = as(view.getColumnAlias(), line);
    List<String> columns =
        Stream.concat(Stream.ofNullable(column.name()), column.columns().stream()).toList();
    return new From.Generated(
        "",
        queries.expr(line, view.getGeneratorFunction()),
        false,
        new From.As(as(view.getTableAlias(), line).name(), columns, line));
  }

  From.As as(@Nullable Alias alias, int at) {
    if (alias == null) {
      return new From.As(null, List.of(), at);
    }
    return new From.As(
        alias.getName() == null ? null : text.key(alias.getName()),
        Queries.orEmpty(alias.getAliasColumns()).stream()
            .map(column -> text.key(column.name))
            .toList(),
        at);
  }
}
