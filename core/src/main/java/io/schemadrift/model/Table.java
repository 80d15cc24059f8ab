package io.schemadrift.model;

import io.schemadrift.model.names.Names;
import io.schemadrift.model.uses.KeyColumns;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table, a view, or anything else that has columns. Its columns, constraints and indexes can each
 * be unknown; the list is then empty, and the matching {@code knows} method returns false.
 */
public final class Table implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int NARROW = 32;
  private static final Comparator<Constraint> CONSTRAINT_ORDER =
      (one, other) ->
          one.kind() != other.kind()
              ? one.kind().compareTo(other.kind())
              : byTextAndName(one, one.name(), other, other.name());
  private static final Comparator<Index> INDEX_ORDER = Table::byText;

  /** The facts whose value is a warning's message. */
  private static final Map<Fact, String> WARNING_CODES =
      Map.of(
          Fact.IGNORED_LOGICAL_TYPES, Warning.LOGICAL_TYPE_IGNORED,
          Fact.SKIPPED_REFERENCES, Warning.REFERENCES_SKIPPED,
          Fact.DISAGREEING_FILES, Warning.FILES_DISAGREE,
          Fact.UNREADABLE_FILES, Warning.FILES_UNREADABLE,
          Fact.SKIPPED_FILES, Warning.FILES_SKIPPED);

  /** The kinds of table. Later releases may add more. */
  public enum Kind {
    /** A table that stores rows, partitioned or not. */
    TABLE,
    /** A query with a name. */
    VIEW,
    /** A query whose result is stored. */
    MATERIALIZED_VIEW,
    /** A table whose rows are stored elsewhere. */
    FOREIGN_TABLE;

    /** Whether this is a view of either kind. */
    public boolean isView() {
      return this == VIEW || this == MATERIALIZED_VIEW;
    }

    /** The kind in lower-case words, such as {@code materialized view}. */
    public String displayName() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /**
   * What a source tells the differ about a table beside its structure. A trait is never drift.
   * Later releases may add more.
   */
  public enum Trait {
    /** The account that took the snapshot may not select from the table. */
    NOT_SELECTABLE,
    /** The engine hides the table from an account that loses its privileges on it. */
    HIDDEN_WITHOUT_ACCESS,
    /** The engine cannot reorder columns, so a new order shows that something was created again. */
    FIXED_COLUMN_ORDER,
    /** The engine keeps an index for each foreign key that no other serves, listed or not. */
    INDEXED_FOREIGN_KEYS,
    /**
     * The table is of a {@linkplain Snapshot#golden golden snapshot}, so a differ leaves out of the
     * other side what was left out of this one.
     */
    GOLDEN
  }

  private final TableName name;
  private final Kind kind;
  private final @Nullable List<Column> columns;
  private final ColumnOrder columnOrder;
  private final List<Constraint> constraints;
  private final Set<Constraint.Kind> knownConstraintKinds;
  private final @Nullable List<Index> indexes;
  private final Observed<String> comment;
  private final Observed<String> viewDefinition;
  private final Observed<String> partitioning;
  private final @Nullable String identity;
  private final @Nullable String uuid;
  private final Set<Trait> traits;
  private final @Nullable String engine;
  private final @Nullable String origin;
  private final Map<Fact, String> facts;
  private final Set<Fact> knownFacts;

  /** Made when a wide table is first searched. */
  private transient volatile @Nullable Map<String, List<Column>> columnsByFoldedName;

  private Table(Builder builder) {
    facts = builder.facts;
    knownFacts = builder.knownFacts.clone();
    name = builder.name;
    kind = builder.kind;
    columns = builder.columns == null ? null : List.copyOf(builder.columns);
    columnOrder =
        Objects.requireNonNullElse(
            builder.columnOrder, kind.isView() ? ColumnOrder.FREE : ColumnOrder.APPENDED);
    constraints =
        sorted(builder.constraints == null ? List.of() : builder.constraints, CONSTRAINT_ORDER);
    knownConstraintKinds =
        builder.constraints == null
            ? Set.of()
            : EnumSet.complementOf(builder.unknownConstraintKinds);
    indexes = builder.indexes == null ? null : sorted(builder.indexes, INDEX_ORDER);
    comment = builder.comment;
    viewDefinition = builder.viewDefinition;
    partitioning = builder.partitioning;
    identity = builder.identity;
    uuid = builder.uuid;
    traits = builder.traits.clone();
    engine = builder.engine;
    origin = builder.origin;
  }

  /** A copy that shares the lists, since a snapshot makes one of each of its tables. */
  private Table(Table table, @Nullable String engine, @Nullable String origin) {
    name = table.name;
    kind = table.kind;
    columns = table.columns;
    columnOrder = table.columnOrder;
    constraints = table.constraints;
    knownConstraintKinds = table.knownConstraintKinds;
    indexes = table.indexes;
    comment = table.comment;
    viewDefinition = table.viewDefinition;
    partitioning = table.partitioning;
    identity = table.identity;
    uuid = table.uuid;
    traits = table.traits;
    facts = table.facts;
    knownFacts = table.knownFacts;
    this.engine = engine;
    this.origin = origin;
  }

  private static int byTextAndName(
      Object one, Optional<String> name, Object other, Optional<String> otherName) {
    int order = one.toString().compareTo(other.toString());
    return order != 0 ? order : name.orElse("").compareTo(otherName.orElse(""));
  }

  /** Most indexes differ within their first key, and then neither's text need be written. */
  private static int byText(Index one, Index other) {
    if (one.isUnique() == other.isUnique() && one.method().equals(other.method())) {
      String key = one.keys().get(0).text();
      String otherKey = other.keys().get(0).text();
      if (!key.startsWith(otherKey) && !otherKey.startsWith(key)) {
        return key.compareTo(otherKey);
      }
    }
    return byTextAndName(one, one.name(), other, other.name());
  }

  private static <T> List<T> sorted(List<T> items, Comparator<T> order) {
    if (items.size() < 2) {
      return List.copyOf(items);
    }
    List<T> copy = new ArrayList<>(items);
    copy.sort(order);
    return List.copyOf(copy);
  }

  /** This table with its snapshot's engine and origin, where it has none of its own. */
  Table inSnapshot(@Nullable String snapshotEngine, @Nullable String snapshotOrigin) {
    return new Table(
        this, engine != null ? engine : snapshotEngine, origin != null ? origin : snapshotOrigin);
  }

  /** Starts a table. Whatever the builder is not told stays unknown. */
  public static Builder builder(TableName name) {
    return new Builder(name);
  }

  /** A builder that starts from this table. */
  public Builder toBuilder() {
    Builder builder = builder(name).kind(kind).columnOrder(columnOrder);
    builder.start = this;
    builder.facts = facts;
    builder.knownFacts.addAll(knownFacts);
    builder.columns = columns == null ? null : new ArrayList<>(columns);
    if (!knownConstraintKinds.isEmpty()) {
      builder.constraints = new ArrayList<>(constraints);
      builder.unknownConstraintKinds.addAll(
          EnumSet.complementOf(EnumSet.copyOf(knownConstraintKinds)));
    }
    builder.indexes = indexes == null ? null : new ArrayList<>(indexes);
    builder.traits.addAll(traits);
    return builder
        .comment(comment)
        .viewDefinition(viewDefinition)
        .partitioning(partitioning)
        .identity(identity)
        .uuid(uuid)
        .engine(engine)
        .origin(origin);
  }

  /** The name. */
  public TableName name() {
    return name;
  }

  /** Whether it is a table or a view, and of which kind. */
  public Kind kind() {
    return kind;
  }

  /** The columns, in the table's order. */
  public List<Column> columns() {
    return columns == null ? List.of() : columns;
  }

  /** Whether the columns were read. Those of a broken view cannot be. */
  public boolean knowsColumns() {
    return columns != null;
  }

  /** The column of exactly this name, or else the only one that has it in another letter case. */
  public Optional<Column> findColumn(String name) {
    if (columns().size() <= NARROW) {
      return Names.find(columns(), Column::name, name);
    }
    Map<String, List<Column>> index = columnsByFoldedName;
    if (index == null) {
      index =
          columns().stream().collect(Collectors.groupingBy(column -> Names.fold(column.name())));
      columnsByFoldedName = index;
    }
    return Names.find(index.getOrDefault(Names.fold(name), List.of()), Column::name, name);
  }

  /**
   * The column that {@link #findColumn} finds.
   *
   * @throws NoSuchElementException with the nearest names, if there is none
   */
  public Column column(String name) {
    return findColumn(name)
        .orElseThrow(
            () ->
                Names.notFound(
                    knowsColumns()
                        ? this.name + " has no column " + name
                        : "The columns of " + this.name + " are unknown",
                    name,
                    columns().stream().map(Column::name).toList()));
  }

  /** What the order of the columns is worth. */
  public ColumnOrder columnOrder() {
    return columnOrder;
  }

  /** The constraints, sorted by what they are. */
  public List<Constraint> constraints() {
    return constraints;
  }

  /** Whether the constraints of this kind were read. */
  public boolean knowsConstraints(Constraint.Kind kind) {
    return knownConstraintKinds.contains(kind);
  }

  /** The primary key, if there is one and it was read. */
  public Optional<Constraint> primaryKey() {
    return constraints.stream().filter(c -> c.kind() == Constraint.Kind.PRIMARY_KEY).findFirst();
  }

  /** The indexes that do more than back a constraint, sorted by what they are. */
  public List<Index> indexes() {
    return indexes == null ? List.of() : indexes;
  }

  /** Whether the indexes were read. */
  public boolean knowsIndexes() {
    return indexes != null;
  }

  /** The comment. */
  public Observed<String> comment() {
    return comment;
  }

  /** A view's query, in the engine's own words. */
  public Observed<String> viewDefinition() {
    return viewDefinition;
  }

  /** The partition key as SQL text, such as {@code RANGE (day)}. */
  public Observed<String> partitioning() {
    return partitioning;
  }

  /** The engine's own id for the table, which means something within one {@link #origin}. */
  public Optional<String> identity() {
    return Optional.ofNullable(identity);
  }

  /** An id that is unique everywhere, so that it needs no origin. */
  public Optional<String> uuid() {
    return Optional.ofNullable(uuid);
  }

  /** Whether the source gave the table this trait. */
  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** The engine or format that it was read from. Empty for a table declared in code. */
  public Optional<String> engine() {
    return Optional.ofNullable(engine);
  }

  /** The token of the database instance that it was read from. */
  public Optional<String> origin() {
    return Optional.ofNullable(origin);
  }

  /**
   * A SHA-256 of the table's structure, as 64 hex digits. It leaves out the table's own name, its
   * identities and traits, the names of its constraints and indexes, and Delta's invariants.
   */
  public String fingerprint() {
    return Fingerprint.of(this);
  }

  /**
   * Whether the source looked for this fact, in the table and its parts, so that absent is none.
   */
  public boolean knows(Fact fact) {
    return knownFacts.contains(fact);
  }

  /** The facts of the table as a whole. */
  public Map<Fact, String> facts() {
    return facts;
  }

  /** What its source passed over while reading it. A snapshot of the table has these too. */
  public List<Warning> warnings() {
    if (Collections.disjoint(WARNING_CODES.keySet(), facts.keySet())) {
      return List.of();
    }
    return facts.entrySet().stream()
        .filter(fact -> WARNING_CODES.containsKey(fact.getKey()))
        .map(
            fact ->
                Warning.of(
                    Objects.requireNonNull(WARNING_CODES.get(fact.getKey())),
                    name,
                    fact.getValue()))
        .toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Table that
        && name.equals(that.name)
        && facts.equals(that.facts)
        && knownFacts.equals(that.knownFacts)
        && kind == that.kind
        && Objects.equals(columns, that.columns)
        && columnOrder == that.columnOrder
        && constraints.equals(that.constraints)
        && knownConstraintKinds.equals(that.knownConstraintKinds)
        && Objects.equals(indexes, that.indexes)
        && comment.equals(that.comment)
        && viewDefinition.equals(that.viewDefinition)
        && partitioning.equals(that.partitioning)
        && Objects.equals(identity, that.identity)
        && Objects.equals(uuid, that.uuid)
        && traits.equals(that.traits)
        && Objects.equals(engine, that.engine)
        && Objects.equals(origin, that.origin);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, columns, identity);
  }

  @Override
  public String toString() {
    return kind.displayName()
        + " "
        + name
        + " "
        + (columns == null ? "[columns unknown]" : columns);
  }

  /** Builds a {@link Table}. */
  public static final class Builder {
    private TableName name;
    private Kind kind = Kind.TABLE;
    private @Nullable List<Column> columns;
    private @Nullable ColumnOrder columnOrder;
    private @Nullable List<Constraint> constraints;
    private final EnumSet<Constraint.Kind> unknownConstraintKinds =
        EnumSet.noneOf(Constraint.Kind.class);
    private @Nullable List<Index> indexes;
    private Observed<String> comment = Observed.unknown();
    private Observed<String> viewDefinition = Observed.unknown();
    private Observed<String> partitioning = Observed.unknown();
    private @Nullable String identity;
    private @Nullable String uuid;
    private final EnumSet<Trait> traits = EnumSet.noneOf(Trait.class);
    private @Nullable String engine;
    private @Nullable String origin;
    private Map<Fact, String> facts = Map.of();
    private final EnumSet<Fact> knownFacts = EnumSet.noneOf(Fact.class);

    private boolean hidesColumns;
    private @Nullable Table start;

    private Builder(TableName name) {
      this.name = Objects.requireNonNull(name, "name");
    }

    /** Replaces the name. */
    public Builder name(TableName name) {
      this.name = Objects.requireNonNull(name, "name");
      return this;
    }

    /** Sets the kind, which is {@link Kind#TABLE} by default. */
    public Builder kind(Kind kind) {
      this.kind = Objects.requireNonNull(kind, "kind");
      return this;
    }

    /** Appends a column, and so makes the columns known. */
    public Builder column(Column column) {
      columns = appended(columns, column);
      return this;
    }

    /** Replaces all columns. An empty list says that there are none. */
    public Builder columns(Collection<Column> columns) {
      this.columns = new ArrayList<>(columns);
      return this;
    }

    /** Says that the columns could not be read. */
    public Builder unknownColumns() {
      columns = null;
      return this;
    }

    /** Says what the column order is worth. It is free for a view and appended otherwise. */
    public Builder columnOrder(ColumnOrder columnOrder) {
      this.columnOrder = Objects.requireNonNull(columnOrder, "columnOrder");
      return this;
    }

    /**
     * Lets keys and indexes name columns that the table does not list. A source calls it, since a
     * catalog may hide a column and still show its index.
     */
    public Builder mayHideColumns() {
      hidesColumns = true;
      return this;
    }

    /** Adds a constraint, and so makes the constraints known, those of its kind too. */
    public Builder constraint(Constraint constraint) {
      constraints = appended(constraints, constraint);
      unknownConstraintKinds.remove(constraint.kind());
      return this;
    }

    /** Replaces all constraints, and makes every kind known. */
    public Builder constraints(Collection<Constraint> constraints) {
      this.constraints = new ArrayList<>(constraints);
      unknownConstraintKinds.clear();
      return this;
    }

    /** Says that the constraints of one kind could not be read. Call it after setting the rest. */
    public Builder unknownConstraints(Constraint.Kind kind) {
      unknownConstraintKinds.add(kind);
      return this;
    }

    /** Adds an index, and so makes the indexes known. */
    public Builder index(Index index) {
      indexes = appended(indexes, index);
      return this;
    }

    /** Replaces all indexes. An empty list says that there are none. */
    public Builder indexes(Collection<Index> indexes) {
      this.indexes = new ArrayList<>(indexes);
      return this;
    }

    /** Says that the indexes could not be read. */
    public Builder unknownIndexes() {
      indexes = null;
      return this;
    }

    /** Sets the comment. */
    public Builder comment(String comment) {
      return comment(Observed.of(Objects.requireNonNull(comment, "for none, call noComment()")));
    }

    /** Sets the comment, which may be none or unknown. */
    public Builder comment(Observed<String> comment) {
      this.comment = Objects.requireNonNull(comment, "comment");
      return this;
    }

    /** Says that the table has no comment. */
    public Builder noComment() {
      return comment(Observed.none());
    }

    /** Sets a view's query. */
    public Builder viewDefinition(String sql) {
      return viewDefinition(Observed.of(Objects.requireNonNull(sql, "sql")));
    }

    /** Sets a view's query, which may be unknown. */
    public Builder viewDefinition(Observed<String> sql) {
      viewDefinition = Objects.requireNonNull(sql, "sql");
      return this;
    }

    /** Sets the partition key as SQL text. */
    public Builder partitioning(String sql) {
      return partitioning(Observed.of(Objects.requireNonNull(sql, "sql")));
    }

    /** Sets the partition key as SQL text, which may be none or unknown. */
    public Builder partitioning(Observed<String> sql) {
      partitioning = Objects.requireNonNull(sql, "sql");
      return this;
    }

    /** Sets the engine's id. Give one only if it survives every ALTER and is never reused. */
    public Builder identity(@Nullable String identity) {
      this.identity = identity;
      return this;
    }

    /** Sets an id that is unique everywhere, such as an Iceberg table's UUID. */
    public Builder uuid(@Nullable String uuid) {
      this.uuid = uuid;
      return this;
    }

    /** Gives the table a trait, or takes it away. */
    public Builder trait(Trait trait, boolean present) {
      if (present) {
        traits.add(trait);
      } else {
        traits.remove(trait);
      }
      return this;
    }

    /** Sets the engine. A table without one takes that of the snapshot that it is put in. */
    public Builder engine(@Nullable String engine) {
      this.engine = engine;
      return this;
    }

    /** Sets the origin. A table without one takes that of the snapshot that it is put in. */
    public Builder origin(@Nullable String origin) {
      this.origin = origin;
      return this;
    }

    /** Says that the source looked for these facts, in the table and in its parts. */
    public Builder knows(Fact... facts) {
      for (Fact fact : facts) {
        knownFacts.add(fact);
      }
      return this;
    }

    /** Sets a fact of the table as a whole, or says with null that it has none. */
    public Builder fact(Fact fact, @Nullable String value) {
      knownFacts.add(fact);
      facts = Facts.with(facts, fact, value);
      return this;
    }

    /**
     * The table.
     *
     * @throws IllegalArgumentException if two columns share a name, if there are two primary keys,
     *     if a constraint is of a kind that was said to be unknown, or if a key or an index that
     *     this builder was given names a column that the table lacks
     */
    public Table build() {
      Table table = new Table(this);
      Names.requireDistinct(table.columns(), Column::name, () -> name + " has two columns");
      int primaryKeys = 0;
      for (Constraint constraint : table.constraints) {
        if (!table.knowsConstraints(constraint.kind())) {
          throw new IllegalArgumentException(
              name + " has " + constraint + ", but that kind was said to be unknown");
        }
        if (constraint.kind() == Constraint.Kind.PRIMARY_KEY && ++primaryKeys > 1) {
          throw new IllegalArgumentException(name + " has two primary keys");
        }
      }
      if (!hidesColumns && table.knowsColumns()) {
        KeyColumns.requireListed(table, start);
      }
      return table;
    }

    private static <T> List<T> appended(@Nullable List<T> items, T item) {
      List<T> known = items == null ? new ArrayList<>() : items;
      known.add(Objects.requireNonNull(item));
      return known;
    }
  }
}
