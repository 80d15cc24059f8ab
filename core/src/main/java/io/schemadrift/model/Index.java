package io.schemadrift.model;

import io.schemadrift.model.sql.IndexSql;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An index of a table. The differ compares what it is, and not its name. A source leaves out an
 * index that only backs a constraint.
 */
public final class Index implements Serializable {
  private static final long serialVersionUID = 1;

  private final @Nullable String name;
  private final boolean unique;
  private final List<Key> keys;
  private final List<String> includedColumns;
  private final @Nullable String predicate;
  private final @Nullable String method;
  private final List<String> options;
  private final Map<Fact, String> facts;

  private Index(Builder builder) {
    facts = builder.facts;
    name = builder.name;
    unique = builder.unique;
    keys = List.copyOf(builder.keys);
    includedColumns = builder.includedColumns;
    predicate = builder.predicate;
    method = builder.method;
    options = builder.options.isEmpty() ? List.of() : List.copyOf(builder.options);
  }

  /** A plain index on these columns. */
  public static Index on(String... columns) {
    Builder builder = builder();
    for (String column : columns) {
      builder.column(column);
    }
    return builder.build();
  }

  /** Starts an index. */
  public static Builder builder() {
    return new Builder();
  }

  /** A builder that starts from this index. */
  public Builder toBuilder() {
    Builder builder = builder().name(name).unique(unique).includedColumns(includedColumns);
    builder.facts = facts;
    builder.keys.addAll(keys);
    builder.options.addAll(options);
    return builder.predicate(predicate).method(method);
  }

  /** The name, which the engine may have made up. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** Whether it refuses two rows with the same keys. */
  public boolean isUnique() {
    return unique;
  }

  /** The keys, in order. */
  public List<Key> keys() {
    return keys;
  }

  /** Columns that it stores beside its keys. */
  public List<String> includedColumns() {
    return includedColumns;
  }

  /** The SQL condition of a partial index. */
  public Optional<String> predicate() {
    return Optional.ofNullable(predicate);
  }

  /** The access method, such as {@code gin}. Empty for the engine's usual one. */
  public Optional<String> method() {
    return Optional.ofNullable(method);
  }

  /** Further SQL clauses that differ from the engine's defaults, sorted. */
  public List<String> options() {
    return options;
  }

  /** Its facts, of those that its table {@linkplain Table#knows knows}. */
  public Map<Fact, String> facts() {
    return facts;
  }

  /** The statement that creates it, in {@linkplain SqlSyntax#STANDARD standard} quotes. */
  public String toSql(TableName table) {
    return toSql(table, SqlSyntax.STANDARD);
  }

  /**
   * The statement that creates it on that table: {@code CREATE INDEX "by_day" ON "shop"."orders"
   * ("day")}. An index without a name gets one that is made from its definition.
   */
  public String toSql(TableName table, SqlSyntax syntax) {
    return IndexSql.of(this, table, syntax);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Index that
        && Objects.equals(name, that.name)
        && facts.equals(that.facts)
        && unique == that.unique
        && keys.equals(that.keys)
        && includedColumns.equals(that.includedColumns)
        && Objects.equals(predicate, that.predicate)
        && Objects.equals(method, that.method)
        && options.equals(that.options);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, unique, keys, predicate);
  }

  /** The definition without the name, such as {@code unique index (email)}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(unique ? "unique index" : "index");
    if (method != null) {
      text.append(" using ").append(method);
    }
    for (int i = 0; i < keys.size(); i++) {
      text.append(i == 0 ? " (" : ", ").append(keys.get(i));
    }
    text.append(')');
    if (!includedColumns.isEmpty()) {
      text.append(" include (").append(String.join(", ", includedColumns)).append(')');
    }
    options.forEach(option -> text.append(' ').append(option));
    return predicate == null ? text.toString() : text + " where " + predicate;
  }

  /** One key of an index: a column or an expression, with its direction. */
  public static final class Key implements Serializable {
    private static final long serialVersionUID = 1;

    private final String text;
    private final boolean expression;
    private final boolean descending;
    private final @Nullable String options;

    private Key(String text, boolean expression, boolean descending, @Nullable String options) {
      this.text = Objects.requireNonNull(text, "text");
      this.expression = expression;
      this.descending = descending;
      this.options = options;
    }

    /** An ascending key on a column. */
    public static Key column(String name) {
      return new Key(name, false, false, null);
    }

    /** An ascending key on a SQL expression. */
    public static Key expression(String sql) {
      return new Key(sql, true, false, null);
    }

    /** This key in the given direction. */
    public Key descending(boolean descending) {
      return new Key(text, expression, descending, options);
    }

    /** This key with SQL clauses such as an operator class, a collation or a prefix length. */
    public Key options(@Nullable String options) {
      return new Key(text, expression, descending, options);
    }

    /** The column's name, or the expression. */
    public String text() {
      return text;
    }

    /** Whether {@link #text} is an expression. */
    public boolean isExpression() {
      return expression;
    }

    /** Whether it sorts from high to low. */
    public boolean isDescending() {
      return descending;
    }

    /** Its SQL clauses that differ from the engine's defaults. */
    public Optional<String> options() {
      return Optional.ofNullable(options);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && text.equals(that.text)
          && expression == that.expression
          && descending == that.descending
          && Objects.equals(options, that.options);
    }

    @Override
    public int hashCode() {
      return Objects.hash(text, expression, descending, options);
    }

    @Override
    public String toString() {
      return text + (descending ? " desc" : "") + (options == null ? "" : " " + options);
    }
  }

  /** Builds an {@link Index}. */
  public static final class Builder {
    private @Nullable String name;
    private boolean unique;
    private final List<Key> keys = new ArrayList<>();
    private List<String> includedColumns = List.of();
    private @Nullable String predicate;
    private @Nullable String method;
    private final TreeSet<String> options = new TreeSet<>();
    private Map<Fact, String> facts = Map.of();

    private Builder() {}

    /** Sets the name, or takes it away. */
    public Builder name(@Nullable String name) {
      this.name = name;
      return this;
    }

    /** Says whether the index is unique. */
    public Builder unique(boolean unique) {
      this.unique = unique;
      return this;
    }

    /** Adds an ascending key on a column. */
    public Builder column(String name) {
      return key(Key.column(name));
    }

    /** Adds a key. */
    public Builder key(Key key) {
      keys.add(Objects.requireNonNull(key, "key"));
      return this;
    }

    /** Sets the columns that the index stores beside its keys. */
    public Builder includedColumns(List<String> columns) {
      includedColumns = List.copyOf(columns);
      return this;
    }

    /** Sets the SQL condition of a partial index. */
    public Builder predicate(@Nullable String predicate) {
      this.predicate = predicate;
      return this;
    }

    /** Sets the access method. Leave it out for the engine's usual one. */
    public Builder method(@Nullable String method) {
      this.method = method;
      return this;
    }

    /** Adds a SQL clause that differs from the engine's defaults. */
    public Builder option(String clause) {
      options.add(clause);
      return this;
    }

    /** Sets a fact, or takes it away if the value is null. */
    public Builder fact(Fact fact, @Nullable String value) {
      facts = Facts.with(facts, fact, value);
      return this;
    }

    /**
     * The index.
     *
     * @throws IllegalArgumentException if it has no key
     */
    public Index build() {
      if (keys.isEmpty()) {
        throw new IllegalArgumentException(
            (name == null ? "An index" : "The index " + name) + " needs at least one key");
      }
      return new Index(this);
    }
  }
}
