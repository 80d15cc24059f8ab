package io.schemadrift.consumers;

import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One thing that a {@link Consumer} does with a table or a column, and what depends on it. */
public final class Use implements Serializable {
  private static final long serialVersionUID = 1;

  /** The ways of using a table or column. Later releases may add more. */
  public enum Kind {
    /** It names the table, whatever it does with the columns. */
    TABLE,
    /** It reads the column by name. */
    READ,
    /** It gets the column without naming it, as {@code SELECT *} does. */
    STAR,
    /** It writes the column by name. */
    WRITE,
    /** It writes the column by position, as an insert without a column list does. */
    WRITE_BY_POSITION,
    /** It adds rows to the table, and leaves out the columns that it does not write. */
    INSERT
  }

  private final Kind kind;
  private final TableName table;
  private final List<String> columnPath;
  private final int line;
  private final List<String> feeds;
  private final boolean decidesRows;
  private final List<String> labels;

  private Use(Builder builder) {
    kind = builder.kind;
    table = builder.table;
    columnPath = builder.columnPath;
    line = builder.line;
    feeds = builder.feeds;
    decidesRows = builder.decidesRows;
    labels = builder.labels;
  }

  /** Starts a use of a table. An empty schema stands for any schema. */
  public static Builder builder(Kind kind, TableName table) {
    return new Builder(kind, table);
  }

  /** What the consumer does. */
  public Kind kind() {
    return kind;
  }

  /** The table, view or model that it uses. */
  public TableName table() {
    return table;
  }

  /** The column, then its nested fields. Empty if the use is of the table or of all its columns. */
  public List<String> columnPath() {
    return columnPath;
  }

  /** The line of the consumer's source, counting from 1. */
  public OptionalInt line() {
    return line > 0 ? OptionalInt.of(line) : OptionalInt.empty();
  }

  /** The consumer's output columns whose values come from this one. */
  public List<String> feeds() {
    return feeds;
  }

  /** Whether it decides which rows the consumer gives, as a filter, a join or a grouping does. */
  public boolean decidesRows() {
    return decidesRows;
  }

  /** The labels of an enum that the consumer compares the column with, or writes to it. */
  public List<String> labels() {
    return labels;
  }

  private List<Object> state() {
    return List.of(kind.name(), table, columnPath, line, feeds, decidesRows, labels);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Use that && state().equals(that.state());
  }

  @Override
  public int hashCode() {
    return state().hashCode();
  }

  /** The kind and the name, such as {@code read public.orders.total}. */
  @Override
  public String toString() {
    String column = columnPath.isEmpty() ? "" : "." + String.join(".", columnPath);
    return kind.name().toLowerCase(Locale.ROOT) + " " + table + column;
  }

  /** Builds a {@link Use}. */
  public static final class Builder {
    private final Kind kind;
    private final TableName table;
    private List<String> columnPath = List.of();
    private int line;
    private List<String> feeds = List.of();
    private boolean decidesRows;
    private List<String> labels = List.of();

    private Builder(Kind kind, TableName table) {
      this.kind = Objects.requireNonNull(kind, "kind");
      this.table = Objects.requireNonNull(table, "table");
    }

    /** Sets the column and its nested fields. */
    public Builder columnPath(List<String> columnPath) {
      this.columnPath = List.copyOf(columnPath);
      return this;
    }

    /** Sets the line. */
    public Builder line(int line) {
      this.line = line;
      return this;
    }

    /** Sets the output columns whose values come from this one. */
    public Builder feeds(Collection<String> outputs) {
      feeds = List.copyOf(outputs);
      return this;
    }

    /** Says whether it decides which rows the consumer gives. */
    public Builder decidesRows(boolean decidesRows) {
      this.decidesRows = decidesRows;
      return this;
    }

    /** Sets the labels of an enum that the consumer spells out. */
    public Builder labels(Collection<String> labels) {
      this.labels = List.copyOf(labels);
      return this;
    }

    /** The use. */
    public Use build() {
      return new Use(this);
    }
  }
}
