package io.schemadrift.sql.syntax;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression, as the parts of it that refer to something.
 *
 * @param plain whether it is nothing but its one part
 */
public record Expr(List<Part> parts, boolean plain) implements Serializable {
  public static final Expr NOTHING = new Expr(List.of(), false);

  /** What an expression can hold. */
  public sealed interface Part extends Serializable {}

  /**
   * A column, with any qualifiers before it and any fields after it.
   *
   * @param fieldsFrom the first step that can only be a field, as {@code b} in {@code (a).b}
   */
  public record Name(List<String> steps, int fieldsFrom, Kind kind, int line) implements Part {
    /** What else it is, if there is no such column. */
    public enum Kind {
      COLUMN,
      /** A value that some engine has, such as {@code rowid}. */
      OR_BUILT_IN,
      /** A string, on an engine that takes it as one. */
      OR_TEXT
    }

    public Name(List<String> steps, int line) {
      this(steps, steps.size(), Kind.COLUMN, line);
    }

    public String last() {
      return steps.get(steps.size() - 1);
    }

    @Override
    public String toString() {
      return String.join(".", steps);
    }
  }

  /** Every column, or every column or field of what the qualifier names. */
  public record Star(List<String> qualifier, List<Name> except, List<Item> replace, int line)
      implements Part {}

  /**
   * A query within an expression.
   *
   * @param width how many columns it must have, or {@link #ANY_WIDTH} or {@link #EXISTS}
   */
  public record Subquery(Query query, int width, int line) implements Part {
    public static final int ANY_WIDTH = 0;
    public static final int EXISTS = -1;
  }

  /** A string, and the column that it is compared with if there is one. */
  public record Text(String text, @Nullable Name comparedWith, int line) implements Part {}

  /** A whole number, which is a place in the select list if it is a whole key. */
  public record Ordinal(int place, int line) implements Part {}

  /** A call of a function. */
  public record Call(String function, int line) implements Part {}

  /** A call of one of the usual aggregates, which belongs to the query whose columns it names. */
  public record Aggregate(Expr arguments) implements Part {}

  /** An expression that has names of its own. */
  public record Lambda(List<String> parameters, Expr body) implements Part {}

  /** Its part, if it is nothing but one of this type. */
  public <T extends Part> @Nullable T as(Class<T> type) {
    return plain && type.isInstance(parts.get(0)) ? type.cast(parts.get(0)) : null;
  }
}
