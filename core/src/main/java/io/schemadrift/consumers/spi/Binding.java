package io.schemadrift.consumers.spi;

import io.schemadrift.model.Column;
import io.schemadrift.model.TableName;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes down what a {@link Consumer} uses of the tables that it is bound to. Lines count from 1,
 * and 0 stands for none.
 */
public interface Binding {
  /** How a column is used. Later releases may add more. */
  enum Use {
    /** Its name stands in the consumer. */
    NAMED,
    /** Its values reach the consumer's result, by name or through a star. */
    READ,
    /** It decides which rows there are, as in a filter, a join or a grouping. */
    FILTERED,
    /** Its place among the columns counts, as under a star or in an insert without names. */
    BY_PLACE,
    /** It is given values. */
    WRITTEN,
    /** The values that it is given replace those of an identity, as in PostgreSQL's COPY. */
    OVERRIDDEN
  }

  /** It reads rows of this table. */
  void reads(TableName table, int line);

  /** It updates or deletes rows of this table. */
  void writes(TableName table, int line);

  /** It inserts rows into this table, and gives values to just these columns. */
  void inserts(TableName table, Collection<String> columns, int line);

  /** It uses a column in this way. */
  void uses(ColumnRef column, Use use, int line);

  /** It compares a column with this text, or writes the text to it. */
  void expects(ColumnRef column, String label, int line);

  /** It calls a function or a procedure of this name. */
  void calls(String routine, int line);

  /**
   * Appends a column to its result. Without one, the columns of the result count as unknown.
   *
   * @param sources the columns that its values are made from
   * @param copied whether it gives its one source unchanged, nested fields and all
   */
  void returns(Column column, Set<ColumnRef> sources, boolean copied);

  /**
   * It cannot run against these tables.
   *
   * @param cause why, in a phrase
   * @param name the table, column or field that it fails over, or null if it is no single one
   */
  void fails(String cause, @Nullable String name, int line);

  /**
   * Like {@link #fails}, for what may be no fault at all, such as a name that may be a column of a
   * table function. A consumer is taken to work at first, so this counts only if a diff brings it.
   */
  void mayFail(String cause, @Nullable String name, int line);

  /** Some of it is not understood, so it is at risk from any change to what it reads. */
  void isUnclear(String cause, int line);
}
