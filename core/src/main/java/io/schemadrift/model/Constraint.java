package io.schemadrift.model;

import io.schemadrift.model.sql.ConstraintSql;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A key, foreign key, check or exclusion of a table. The differ compares what it is, and not its
 * name. NOT NULL is a column's nullability and never a constraint.
 */
public final class Constraint implements Serializable {
  private static final long serialVersionUID = 1;

  /** The kinds of constraint. Later releases may add more. */
  public enum Kind {
    /** The primary key. */
    PRIMARY_KEY,
    /** A unique key. */
    UNIQUE,
    /** A reference to another table's key. */
    FOREIGN_KEY,
    /** A condition on each row. */
    CHECK,
    /** A condition on each pair of rows. */
    EXCLUSION
  }

  /**
   * What a foreign key does when the row that it refers to is deleted or updated. These are all.
   */
  public enum Action {
    /** Refuses, at the end of the statement or transaction. */
    NO_ACTION,
    /** Refuses at once. */
    RESTRICT,
    /** Deletes or updates the referring rows too. */
    CASCADE,
    /** Sets the referring columns to null. */
    SET_NULL,
    /** Sets the referring columns to their defaults. */
    SET_DEFAULT
  }

  private final Kind kind;
  private final @Nullable String name;
  private final List<String> columns;
  private final @Nullable TableName referencedTable;
  private final List<String> referencedColumns;
  private final @Nullable Action onDelete;
  private final @Nullable Action onUpdate;
  private final @Nullable String expression;
  private final List<String> options;
  private final Map<Fact, String> facts;

  private Constraint(Builder builder) {
    facts = builder.facts;
    kind = builder.kind;
    name = builder.name;
    columns = builder.columns;
    referencedTable = builder.referencedTable;
    referencedColumns = builder.referencedColumns;
    onDelete = builder.onDelete;
    onUpdate = builder.onUpdate;
    expression = builder.expression;
    options = builder.options.isEmpty() ? List.of() : List.copyOf(builder.options);
  }

  /** A primary key on these columns. */
  public static Constraint primaryKey(String... columns) {
    return builder(Kind.PRIMARY_KEY).columns(List.of(columns)).build();
  }

  /** A unique key on these columns. */
  public static Constraint unique(String... columns) {
    return builder(Kind.UNIQUE).columns(List.of(columns)).build();
  }

  /** A foreign key whose actions are unknown. */
  public static Constraint foreignKey(
      List<String> columns, TableName referencedTable, List<String> referencedColumns) {
    return builder(Kind.FOREIGN_KEY)
        .columns(columns)
        .references(referencedTable, referencedColumns)
        .build();
  }

  /** A check of a SQL condition, given without the word {@code CHECK}. */
  public static Constraint check(String expression) {
    return builder(Kind.CHECK).expression(expression).build();
  }

  /** Starts a constraint of this kind. */
  public static Builder builder(Kind kind) {
    return new Builder(kind);
  }

  /** A builder that starts from this constraint. */
  public Builder toBuilder() {
    Builder builder = builder(kind).name(name).columns(columns);
    builder.facts = facts;
    builder.referencedTable = referencedTable;
    builder.referencedColumns = referencedColumns;
    builder.onDelete = onDelete;
    builder.onUpdate = onUpdate;
    builder.expression = expression;
    builder.options.addAll(options);
    return builder;
  }

  /** The kind. */
  public Kind kind() {
    return kind;
  }

  /** The name, which the engine may have made up. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** The columns of a key or foreign key, in order. */
  public List<String> columns() {
    return columns;
  }

  /** The table that a foreign key refers to. */
  public Optional<TableName> referencedTable() {
    return Optional.ofNullable(referencedTable);
  }

  /** The columns that a foreign key refers to. Empty if they are unknown. */
  public List<String> referencedColumns() {
    return referencedColumns;
  }

  /** What a foreign key does on delete, if known. */
  public Optional<Action> onDelete() {
    return Optional.ofNullable(onDelete);
  }

  /** What a foreign key does on update, if known. */
  public Optional<Action> onUpdate() {
    return Optional.ofNullable(onUpdate);
  }

  /** The SQL text of a check or an exclusion, in the engine's own words. */
  public Optional<String> expression() {
    return Optional.ofNullable(expression);
  }

  /**
   * Further SQL clauses that differ from the engine's defaults, such as {@code DEFERRABLE}, sorted.
   * They are compared within one engine only.
   */
  public List<String> options() {
    return options;
  }

  /** Its facts, of those that its table {@linkplain Table#knows knows}. */
  public Map<Fact, String> facts() {
    return facts;
  }

  /** The constraint as SQL, in {@linkplain SqlSyntax#STANDARD standard} quotes. */
  public String toSql() {
    return toSql(SqlSyntax.STANDARD);
  }

  /**
   * The constraint as it stands in {@code CREATE TABLE} or after {@code ADD}, with its name if it
   * has one: {@code CONSTRAINT "orders_pkey" PRIMARY KEY ("id")}.
   */
  public String toSql(SqlSyntax syntax) {
    return ConstraintSql.of(this, syntax);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Constraint that
        && kind == that.kind
        && facts.equals(that.facts)
        && Objects.equals(name, that.name)
        && columns.equals(that.columns)
        && Objects.equals(referencedTable, that.referencedTable)
        && referencedColumns.equals(that.referencedColumns)
        && onDelete == that.onDelete
        && onUpdate == that.onUpdate
        && Objects.equals(expression, that.expression)
        && options.equals(that.options);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.name(), name, columns, referencedTable, expression);
  }

  /** The definition without the name, such as {@code primary key (id)}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(words(kind));
    appendList(text, columns);
    if (referencedTable != null) {
      appendList(text.append(" references ").append(referencedTable), referencedColumns);
    }
    if (onDelete != null && onDelete != Action.NO_ACTION) {
      text.append(" on delete ").append(words(onDelete));
    }
    if (onUpdate != null && onUpdate != Action.NO_ACTION) {
      text.append(" on update ").append(words(onUpdate));
    }
    if (expression != null) {
      text.append(' ').append(expression);
    }
    options.forEach(option -> text.append(' ').append(option));
    return text.toString();
  }

  private static void appendList(StringBuilder text, List<String> names) {
    if (!names.isEmpty()) {
      text.append(" (").append(String.join(", ", names)).append(')');
    }
  }

  private static String words(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** Builds a {@link Constraint}. */
  public static final class Builder {
    private final Kind kind;
    private @Nullable String name;
    private List<String> columns = List.of();
    private @Nullable TableName referencedTable;
    private List<String> referencedColumns = List.of();
    private @Nullable Action onDelete;
    private @Nullable Action onUpdate;
    private @Nullable String expression;
    private final TreeSet<String> options = new TreeSet<>();
    private Map<Fact, String> facts = Map.of();

    private Builder(Kind kind) {
      this.kind = Objects.requireNonNull(kind, "kind");
    }

    /** Sets the name, or takes it away. */
    public Builder name(@Nullable String name) {
      this.name = name;
      return this;
    }

    /** Sets the columns of a key or foreign key. */
    public Builder columns(List<String> columns) {
      this.columns = List.copyOf(columns);
      return this;
    }

    /** Sets what a foreign key refers to. Give no columns if they are unknown. */
    public Builder references(TableName table, List<String> columns) {
      referencedTable = Objects.requireNonNull(table, "table");
      referencedColumns = List.copyOf(columns);
      return this;
    }

    /** Sets what a foreign key does on delete. */
    public Builder onDelete(Action action) {
      onDelete = Objects.requireNonNull(action, "action");
      return this;
    }

    /** Sets what a foreign key does on update. */
    public Builder onUpdate(Action action) {
      onUpdate = Objects.requireNonNull(action, "action");
      return this;
    }

    /** Sets the SQL text of a check or an exclusion. */
    public Builder expression(String expression) {
      this.expression = Objects.requireNonNull(expression, "expression");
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
     * The constraint.
     *
     * @throws IllegalArgumentException if it lacks what its kind needs, or has what it cannot have
     */
    public Constraint build() {
      boolean condition = kind == Kind.CHECK || kind == Kind.EXCLUSION;
      boolean foreign = kind == Kind.FOREIGN_KEY;
      require(
          condition == (expression != null),
          condition ? "needs an expression" : "has no expression");
      require(condition == columns.isEmpty(), condition ? "lists no columns" : "needs a column");
      require(
          foreign == (referencedTable != null),
          foreign ? "needs a referenced table" : "refers to no table");
      require(foreign || (onDelete == null && onUpdate == null), "has no actions");
      require(
          referencedColumns.isEmpty() || referencedColumns.size() == columns.size(),
          "needs as many referenced columns as columns");
      return new Constraint(this);
    }

    private void require(boolean condition, String rule) {
      if (!condition) {
        throw new IllegalArgumentException(
            "A constraint of kind " + words(kind) + " " + rule + ": " + new Constraint(this));
      }
    }
  }
}
