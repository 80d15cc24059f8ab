package io.schemadrift.sql.parse;

import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.text.Dialect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.ArrayConstructor;
import net.sf.jsqlparser.expression.ArrayExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateUnitExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LambdaExpression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.RowConstructor;
import net.sf.jsqlparser.expression.RowGetExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.FunctionAllColumns;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Reduces one expression to the parts that refer to something. */
final class Expressions {
  private static final Pattern AGGREGATE =
      Pattern.compile("(?i)count|sum|avg|min|max|stddev\\w*|(array|string)_agg");
  private static final Pattern DATE_FUNCTION = Pattern.compile("(?i).*(date|time|last_day).*");
  private static final Pattern DATE_PART =
      Pattern.compile(
          "(?i)(iso_?)?(year|quarter|month|week|day|hour|minute|(milli|micro|nano)?second)s?|dayof(week|year)|weekday|epoch|yyyy|yy|qq|mm|wk|ww|dd|dy|dw|hh|mi|ss|ms|[dmqnsy]");

  private final Queries queries;
  private final MaskedText text;
  private final List<Expr.Part> parts = new ArrayList<>();

  // A stack of its own, since a long sum or a long OR is a deep tree.
  private final Deque<Object> waiting = new ArrayDeque<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
  private int line;

  private Expressions(Queries queries, int line) {
    this.queries = queries;
    this.text = queries.text();
    this.line = line;
  }

  /** One expression for all these nodes, of which any may be null. */
  static Expr of(Queries queries, int line, @Nullable Object... nodes) {
    Expressions walk = new Expressions(queries, line);
    Object only = nodes.length == 1 && nodes[0] != null ? bare(nodes[0]) : null;
    Expr.Part whole = only == null ? null : walk.whole(only);
    if (whole != null) {
      return new Expr(List.of(whole), true);
    }
    walk.visitLater(Stream.of(nodes).filter(Objects::nonNull).toList());
    while (!walk.waiting.isEmpty()) {
      walk.visit(walk.waiting.pop());
    }
    return walk.parts.isEmpty() ? Expr.NOTHING : new Expr(List.copyOf(walk.parts), false);
  }

  /** The node within any brackets. */
  static Object bare(Object node) {
    while (node instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
      node = list.get(0);
    }
    return node;
  }

  /** The part that is all there is to this node. */
  private Expr.@Nullable Part whole(Object node) {
    if (node instanceof AllColumns star && !(node instanceof FunctionAllColumns)) {
      return star(star);
    } else if (node instanceof LongValue number && number.getStringValue().length() < 10) {
      return new Expr.Ordinal((int) number.getValue(), line);
    } else if (node instanceof CastExpression cast
        && cast.getLeftExpression() instanceof StringValue string) {
      return whole(string);
    } else if (node instanceof StringValue string) {
      return new Expr.Text(text.string(string), null, line);
    }
    return node instanceof Column column && column.getArrayConstructor() != null
        ? null
        : name(node, false);
  }

  private void visitLater(List<?> nodes) {
    for (int i = nodes.size() - 1; i >= 0; i--) {
      if (seen.add(nodes.get(i))) {
        waiting.push(nodes.get(i));
      }
    }
  }

  private void visit(Object node) {
    Expr.Name name = name(node, true);
    if (name != null) {
      parts.add(name);
      line = name.line();
    } else if (node instanceof Select select) {
      subquery(select, Expr.Subquery.ANY_WIDTH);
    } else if (node instanceof AllTableColumns star) {
      parts.add(star(star));
    } else if (node instanceof LambdaExpression lambda) {
      List<String> parameters = lambda.getIdentifiers().stream().map(text::key).toList();
      parts.add(new Expr.Lambda(parameters, of(queries, line, lambda.getExpression())));
    } else if (node instanceof Function call
        && AGGREGATE.matcher(String.valueOf(call.getName())).matches()) {
      parts.add(new Expr.Aggregate(of(queries, line, Children.of(call))));
    } else if (!(node instanceof StringValue || node instanceof LongValue)) {
      List<Object> children = Children.of(node);
      noteWhatOnlyTheParentKnows(node);
      visitLater(children);
    }
  }

  private void noteWhatOnlyTheParentKnows(Object node) {
    if (node instanceof ExistsExpression exists
        && exists.getRightExpression() instanceof Select select) {
      seen.add(select);
      subquery(select, Expr.Subquery.EXISTS);
    } else if (node instanceof InExpression in) {
      compare(in.getLeftExpression(), in.getRightExpression());
    } else if (node instanceof ComparisonOperator || node instanceof IsDistinctExpression) {
      BinaryExpression comparison = (BinaryExpression) node;
      compare(comparison.getLeftExpression(), comparison.getRightExpression());
      compare(comparison.getRightExpression(), comparison.getLeftExpression());
    } else if (node instanceof Between between) {
      compare(
          between.getLeftExpression(),
          List.of(between.getBetweenExpressionStart(), between.getBetweenExpressionEnd()));
    } else if (node instanceof CaseExpression choice && choice.getSwitchExpression() != null) {
      compare(
          choice.getSwitchExpression(),
          choice.getWhenClauses().stream().map(WhenClause::getWhenExpression).toList());
    } else if (node instanceof Function call && call.getMultipartName() != null) {
      call(call);
    }
  }

  private void compare(Object left, Object right) {
    Object other = right instanceof AnyComparisonExpression any ? any.getSelect() : bare(right);
    if (other instanceof Select select && !(bare(left) instanceof Select) && seen.add(select)) {
      subquery(
          select, bare(left) instanceof ExpressionList<?> row ? row.size() : widthOf(bare(left)));
      return;
    }
    Object operand = bare(left);
    // These give one of their first argument's values.
    while (operand instanceof Function call
        && call.getName().matches("(?i)coalesce|nullif|min|max|any|all")
        && call.getParameters() != null) {
      operand = bare(call.getParameters().get(0));
    }
    Expr.Name column = name(operand, false);
    if (column != null) {
      strings(other)
          .forEach(value -> parts.add(new Expr.Text(text.string(value), column, column.line())));
    }
  }

  /** A call may give a row of any width. */
  private static int widthOf(Object operand) {
    return operand instanceof RowConstructor<?> || operand instanceof Function
        ? Expr.Subquery.ANY_WIDTH
        : 1;
  }

  /** The strings of a value, a list or an {@code ANY (ARRAY[...])}, under any casts. */
  private static Stream<StringValue> strings(Object node) {
    if (node instanceof StringValue value) {
      return Stream.of(value);
    }
    boolean holds =
        node instanceof Collection
            || node instanceof CastExpression
            || node instanceof ArrayConstructor
            || (node instanceof Function call && call.getName().matches("(?i)any|all|some"));
    return holds ? Children.of(node).stream().flatMap(Expressions::strings) : Stream.empty();
  }

  private void call(Function call) {
    List<String> name = call.getMultipartName();
    line = text.line(call, line);
    if (call.getName().equalsIgnoreCase("columns")) {
      throw new Unparsed("COLUMNS(...) is not supported", line);
    }
    if (!text.key(name.get(0)).equals("pg_catalog")) {
      parts.add(new Expr.Call(text.key(name.get(name.size() - 1)), line));
    }
    List<? extends Object> arguments =
        call.getParameters() == null ? List.of() : call.getParameters();
    if (name.size() > 1 && text.dialect().has(Dialect.Rule.CHAINED_CALLS)) {
      List<String> steps = name.subList(0, name.size() - 1).stream().map(text::key).toList();
      parts.add(new Expr.Name(steps, steps.size(), Expr.Name.Kind.OR_BUILT_IN, line));
    }
    if (arguments.size() < 2 || !text.dialect().has(Dialect.Rule.BARE_DATE_PARTS)) {
      return;
    }
    Object first = arguments.get(0);
    Object last = arguments.get(arguments.size() - 1);
    if (call.getName().matches("(?i)(try_)?convert")
        && text.dialect().engine() == Dialect.Engine.SQLSERVER) {
      seen.add(first);
    } else if (DATE_FUNCTION.matcher(call.getName()).matches()) {
      Object part = text.dialect().engine() == Dialect.Engine.BIGQUERY ? last : first;
      Expr.Name word = name(part, false);
      if (word != null && DATE_PART.matcher(word.toString()).matches()) {
        seen.add(part);
      }
    }
  }

  private void subquery(Select select, int width) {
    parts.add(new Expr.Subquery(queries.of(select), width, text.line(select, line)));
  }

  /** The node as a column or a field of one. With {@code visiting}, its subscripts are visited. */
  private Expr.@Nullable Name name(Object node, boolean visiting) {
    if (node instanceof Column column) {
      Expr.Name name = queries.name(column, line);
      return column.getArrayConstructor() == null
          ? name
          : subscripted(name, column.getArrayConstructor().getExpressions(), visiting);
    } else if (node instanceof DateUnitExpression unit) {
      // The parser takes any column called year or day for one.
      return new Expr.Name(List.of(text.key(unit.getType().name())), line);
    } else if (node instanceof Function call
        && "struct_extract".equalsIgnoreCase(call.getName())
        && call.getParameters().size() == 2) {
      Expr.Name holder = name(bare(call.getParameters().get(0)), visiting);
      return holder == null
          ? null
          : subscripted(holder, call.getParameters().subList(1, 2), visiting);
    } else if (node instanceof RowGetExpression field) {
      Expr.Name holder = name(bare(field.getExpression()), visiting);
      return holder == null ? null : field(holder, text.key(field.getColumnName()));
    } else if (node instanceof ArrayExpression element && element.getIndexExpression() != null) {
      Expr.Name holder = name(bare(element.getObjExpression()), visiting);
      return holder == null
          ? null
          : subscripted(holder, List.of(element.getIndexExpression()), visiting);
    }
    return null;
  }

  private Expr.@Nullable Name subscripted(Expr.Name holder, List<?> subscripts, boolean visiting) {
    if (subscripts.size() == 1 && subscripts.get(0) instanceof StringValue key) {
      return field(holder, text.dialect().keyOfStored(text.string(key)));
    } else if (!visiting) {
      return null;
    }
    visitLater(subscripts);
    return holder;
  }

  private static Expr.Name field(Expr.Name holder, String field) {
    List<String> steps = Stream.concat(holder.steps().stream(), Stream.of(field)).toList();
    return new Expr.Name(steps, holder.fieldsFrom(), holder.kind(), holder.line());
  }

  private Expr.Star star(AllColumns star) {
    int at = text.line(star, line);
    return new Expr.Star(
        star instanceof AllTableColumns all ? queries.steps(all.getTable()) : List.of(),
        queries.names(star.getExceptColumns(), at),
        queries.items(star.getReplaceExpressions(), at),
        at);
  }
}
