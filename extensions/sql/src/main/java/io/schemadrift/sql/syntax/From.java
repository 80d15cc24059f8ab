package io.schemadrift.sql.syntax;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of a {@code FROM} clause. */
public sealed interface From extends Serializable {
  /** The name and the column names that an entry is given. */
  record As(@Nullable String name, List<String> columns, int line) implements Serializable {}

  /** A table, a view or a model. */
  record Stored(List<String> name, As as) implements From {}

  /** A common table expression. */
  record Named(String cte, As as) implements From {}

  /** A subquery. */
  record Derived(Query query, boolean lateral, As as) implements From {}

  /** A table function, whose columns are known only if it is given some. */
  record Generated(String function, Expr arguments, boolean numbered, As as) implements From {}

  /** A {@code PIVOT} or {@code UNPIVOT}, whose columns are not worked out. */
  record Reshaped(From source, Expr arguments, As as) implements From {}

  /** Joins, from left to right. */
  record Joined(From first, List<Step> steps, As as) implements From {}

  /**
   * One join.
   *
   * @param filtersOnly whether it is a semi or anti join, which adds no column
   */
  record Step(
      From right, Expr on, List<Expr.Name> using, boolean natural, boolean filtersOnly, int line)
      implements Serializable {}
}
