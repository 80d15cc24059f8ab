package io.schemadrift.sql.parse;

import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.From;
import io.schemadrift.sql.syntax.Item;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.syntax.Query.Action;
import io.schemadrift.sql.syntax.Query.Assignment;
import io.schemadrift.sql.syntax.Query.Assignment.Kind;
import io.schemadrift.sql.syntax.Query.Sees;
import io.schemadrift.sql.text.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.OutputClause;
import net.sf.jsqlparser.statement.ReturningClause;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.delete.ParenthesedDelete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.insert.InsertConflictAction;
import net.sf.jsqlparser.statement.insert.InsertConflictTarget;
import net.sf.jsqlparser.statement.insert.ParenthesedInsert;
import net.sf.jsqlparser.statement.merge.Merge;
import net.sf.jsqlparser.statement.merge.MergeDelete;
import net.sf.jsqlparser.statement.merge.MergeInsert;
import net.sf.jsqlparser.statement.merge.MergeOperation;
import net.sf.jsqlparser.statement.merge.MergeSide;
import net.sf.jsqlparser.statement.merge.MergeUpdate;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.truncate.Truncate;
import net.sf.jsqlparser.statement.update.ParenthesedUpdate;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import net.sf.jsqlparser.statement.upsert.Upsert;
import org.jspecify.annotations.Nullable;

/** Reads an insert, an update, a delete or a merge. */
final class Writes {
  private final Queries queries;
  private final MaskedText text;
  private final int line;
  private final FromClause clause;

  Writes(Queries queries) {
    this.queries = queries;
    text = queries.text();
    line = text.firstLine();
    clause = new FromClause(queries, line);
  }

  Query of(Object statement) {
    if (statement instanceof Insert outer) {
      Insert insert = outer instanceof ParenthesedInsert brackets ? brackets.getInsert() : outer;
      return queries.with(insert.getWithItemsList(), () -> insert(insert));
    } else if (statement instanceof Update outer) {
      Update update = outer instanceof ParenthesedUpdate brackets ? brackets.getUpdate() : outer;
      return queries.with(update.getWithItemsList(), () -> update(update));
    } else if (statement instanceof Delete outer) {
      Delete delete = outer instanceof ParenthesedDelete brackets ? brackets.getDelete() : outer;
      return queries.with(delete.getWithItemsList(), () -> delete(delete));
    } else if (statement instanceof Merge merge) {
      return queries.with(merge.getWithItemsList(), () -> merge(merge));
    } else if (statement instanceof Upsert upsert) {
      Action action =
          inserting(
              Kind.INSERT, false, upsert.getColumns(), upsert.getSelect(), upsert.getUpdateSets());
      return alone(upsert.getTable(), List.of(action));
    } else if (statement instanceof Truncate truncate
        && Queries.orEmpty(truncate.getTables()).size() <= 1) {
      return alone(truncate.getTable(), List.of());
    }
    throw new Unparsed("it is neither a query nor a write", line);
  }

  private Query alone(Table table, List<Action> actions) {
    From.Stored target = target(table);
    return new Query.Write(target, target, List.of(), actions, null, List.of());
  }

  private From.Stored target(Table table) {
    return queries.stored(
        queries.steps(table), clause.as(table.getAlias(), text.line(table, line)));
  }

  private Query insert(Insert insert) {
    if (insert.isOracleMultiInsert()) {
      throw new Unparsed("an insert into several tables is not supported", line);
    }
    List<Action> actions = new ArrayList<>();
    Kind kind = text.insertsByName() ? Kind.INSERT_BY_NAME : Kind.INSERT;
    actions.add(
        inserting(
            kind,
            insert.isOverriding(),
            insert.getColumns(),
            insert.getSelect(),
            insert.getSetUpdateSets()));
    InsertConflictTarget key = insert.getConflictTarget();
    if (key != null) {
      List<Column> columns =
          key.getIndexColumnNames().stream()
              .map(name -> new Column().withColumnName(name))
              .toList();
      actions.add(
          updating(Sees.TARGET, null, columns, key.getIndexExpression(), key.getWhereExpression()));
    }
    InsertConflictAction conflict = insert.getConflictAction();
    if (conflict != null) {
      actions.add(updating(Sees.TARGET, conflict.getUpdateSets(), conflict.getWhereExpression()));
    }
    actions.add(updating(Sees.TARGET, insert.getDuplicateUpdateSets()));
    From.Stored target = target(insert.getTable());
    String newRow =
        insert.getRowAlias() == null
            ? text.key("excluded")
            : text.key(insert.getRowAlias().getName());
    return new Query.Write(
        target,
        target,
        List.of(),
        actions,
        newRow,
        returning(insert.getReturningClause(), insert.getOutputClause()));
  }

  private Action inserting(
      Kind kind,
      boolean overriding,
      @Nullable List<Column> columns,
      @Nullable Select rows,
      @Nullable List<UpdateSet> sets) {
    List<Column> named = new ArrayList<>(Queries.orEmpty(columns));
    List<Expr> values = new ArrayList<>();
    for (UpdateSet set : Queries.orEmpty(sets)) {
      named.addAll(set.getColumns());
      values.addAll(queries.row(set.getValues(), line));
    }
    Query source =
        rows != null
            ? queries.of(rows)
            : values.isEmpty() ? null : new Query.Rows(List.of(values), line);
    return new Action(
        Sees.OTHERS,
        Expr.NOTHING,
        List.of(new Assignment(kind, overriding, queries.names(named, line), source, line)));
  }

  private Action updating(
      Sees sees, @Nullable List<UpdateSet> sets, @Nullable Object... conditions) {
    List<Assignment> assignments = new ArrayList<>();
    for (UpdateSet set : Queries.orEmpty(sets)) {
      List<Expr.Name> columns = queries.names(set.getColumns(), line);
      int at = columns.get(0).line();
      Object values = set.getValues().size() == 1 ? set.getValues().get(0) : set.getValues();
      Query source =
          values instanceof Select select
              ? queries.of(select)
              : new Query.Rows(
                  List.of(
                      columns.size() == 1
                          ? List.of(queries.expr(at, values))
                          : queries.row(values, at)),
                  at);
      assignments.add(new Assignment(Kind.UPDATE, false, columns, source, at));
    }
    return new Action(sees, queries.expr(line, conditions), assignments);
  }

  private Query update(Update update) {
    List<From> others = clause.read(update.getFromItem(), update.getJoins());
    Action action =
        updating(Sees.BOTH, update.getUpdateSets(), update.getWhere(), update.getOrderByElements());
    List<Item> returning = returning(update.getReturningClause(), update.getOutputClause());
    Optional<From.Stored> meant = among(others, update.getTable());
    return meant.isPresent() && text.dialect().engine() == Dialect.Engine.SQLSERVER
        ? new Query.Write(
            meant.get(), clause.together(others), List.of(), List.of(action), null, returning)
        : new Query.Write(
            target(update.getTable()),
            joinedTo(update.getTable(), update.getStartJoins()),
            others,
            List.of(action),
            null,
            returning);
  }

  private Query delete(Delete delete) {
    From joined = joinedTo(delete.getTable(), delete.getJoins());
    List<From> others =
        Queries.orEmpty(delete.getUsingFromItemList()).stream()
            .map(item -> clause.entry(item, false))
            .toList();
    From.Stored target =
        Queries.orEmpty(delete.getTables()).stream()
            .findFirst()
            .flatMap(named -> among(List.of(joined), named))
            .orElseGet(() -> target(delete.getTable()));
    Action action = updating(Sees.BOTH, null, delete.getWhere(), delete.getOrderByElements());
    return new Query.Write(
        target,
        joined,
        others,
        List.of(action),
        null,
        returning(delete.getReturningClause(), delete.getOutputClause()));
  }

  private From joinedTo(Table table, @Nullable List<Join> joins) {
    return Queries.orEmpty(joins).isEmpty()
        ? target(table)
        : clause.together(clause.read(table, joins));
  }

  /** The entry that a write names as its target, where it lists all its tables in one clause. */
  private Optional<From.Stored> among(List<From> entries, Table named) {
    List<String> name = queries.steps(named);
    for (From entry : entries) {
      if (entry instanceof From.Stored stored
          && (stored.name().equals(name) || name.get(0).equals(stored.as().name()))) {
        return Optional.of(stored);
      } else if (entry instanceof From.Joined joined) {
        Optional<From.Stored> found =
            among(
                Stream.concat(
                        Stream.of(joined.first()), joined.steps().stream().map(From.Step::right))
                    .toList(),
                named);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  private Query merge(Merge merge) {
    List<Action> actions =
        new ArrayList<>(List.of(updating(Sees.BOTH, null, merge.getOnCondition())));
    for (MergeOperation operation : merge.getOperations()) {
      if (operation instanceof MergeUpdate update) {
        actions.add(
            updating(
                sees(update.getSide()),
                update.getUpdateSets(),
                update.getAndPredicate(),
                update.getWhereCondition(),
                update.getDeleteWhereCondition()));
      } else if (operation instanceof MergeDelete delete) {
        actions.add(updating(sees(delete.getSide()), null, delete.getAndPredicate()));
      } else if (operation instanceof MergeInsert insert) {
        Query values = new Query.Rows(List.of(queries.row(insert.getValues(), line)), line);
        Assignment row =
            new Assignment(
                Kind.INSERT, false, queries.names(insert.getColumns(), line), values, line);
        actions.add(
            new Action(
                Sees.OTHERS,
                queries.expr(line, insert.getAndPredicate(), insert.getWhereCondition()),
                List.of(row)));
      }
    }
    From.Stored target = target(merge.getTable());
    List<From> source = List.of(clause.entry(merge.getFromItem(), false));
    return new Query.Write(
        target,
        target,
        source,
        actions,
        null,
        returning(merge.getReturningClause(), merge.getOutputClause()));
  }

  private static Sees sees(@Nullable MergeSide side) {
    return side == MergeSide.SOURCE ? Sees.TARGET : Sees.BOTH;
  }

  private List<Item> returning(@Nullable ReturningClause returning, @Nullable OutputClause output) {
    return queries.items(output == null ? returning : output.getSelectItemList(), line);
  }
}
