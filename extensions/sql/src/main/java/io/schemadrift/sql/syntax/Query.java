package io.schemadrift.sql.syntax;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, or a query within one. */
public sealed interface Query extends Serializable {
  /**
   * One {@code SELECT}.
   *
   * @param filter all that is evaluated before grouping
   * @param groupFilter all that is evaluated after it
   */
  record Select(
      List<Item> items,
      boolean distinct,
      List<From> from,
      Expr filter,
      List<Expr> groupKeys,
      Expr groupFilter,
      List<Expr> distinctKeys)
      implements Query {
    public static Select of(List<Item> items, List<From> from) {
      return new Select(items, false, from, Expr.NOTHING, List.of(), Expr.NOTHING, List.of());
    }
  }

  /**
   * A union, intersection or difference.
   *
   * @param comparesRows whether it is anything but {@code UNION ALL}
   */
  record Combined(List<Query> branches, boolean comparesRows, boolean byName, int line)
      implements Query {}

  /** Rows that are spelled out. */
  record Rows(List<List<Expr>> rows, int line) implements Query {}

  /** A query with {@code ORDER BY}, or with the values of its {@code LIMIT} and {@code OFFSET}. */
  record Ordered(Query query, List<Expr> keys, Expr limits) implements Query {}

  /** A statement with common table expressions. */
  record With(List<Cte> ctes, Query query) implements Query {}

  /**
   * A common table expression.
   *
   * @param extraColumns those that {@code SEARCH} and {@code CYCLE} add
   */
  record Cte(
      String name,
      List<String> columns,
      List<String> extraColumns,
      Query query,
      boolean recursive,
      int line)
      implements Serializable {}

  /**
   * An insert, an update, a delete or a merge.
   *
   * @param joined the target with all that is joined to it
   * @param others what else its conditions and values may name
   * @param newRow the name under which an upsert sees the row that it would have inserted
   */
  record Write(
      From.Stored target,
      From joined,
      List<From> others,
      List<Action> actions,
      @Nullable String newRow,
      List<Item> returning)
      implements Query {}

  /** What a write does where a condition holds. A delete has no assignment. */
  record Action(Sees sees, Expr condition, List<Assignment> assignments) implements Serializable {}

  /** Which tables of a write an action can name. */
  enum Sees {
    TARGET,
    OTHERS,
    BOTH
  }

  /**
   * Gives a query's columns to these columns, which may be none for an insert by position.
   *
   * @param overriding whether an identity column takes the values too
   */
  record Assignment(
      Kind kind, boolean overriding, List<Expr.Name> columns, @Nullable Query values, int line)
      implements Serializable {
    /** Whether it makes new rows, and how it finds their columns. */
    public enum Kind {
      UPDATE,
      INSERT,
      INSERT_BY_NAME
    }
  }
}
