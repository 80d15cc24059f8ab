package io.schemadrift.diff;

import io.schemadrift.diff.compare.NewColumns;
import io.schemadrift.diff.impact.Verdict;
import io.schemadrift.diff.wording.ChangeWording;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One fact that differs between two snapshots, and whom it breaks. Its names are the new ones.
 *
 * <p>A change carries the thing that it is about, as it was and as it is: the {@link #tableBefore
 * table} for a change of a table as a whole, the {@link #columnBefore column} for a change of a
 * column, the {@link #objectBefore object} for a change of an object, or the {@link #constraint} or
 * {@link #index} that came or went.
 *
 * <p>It also knows its surroundings: the {@linkplain #oldTable old name of its table}, the
 * {@linkplain #oldColumnPath old path of its column}, and the {@linkplain #enclosingTableBefore
 * table that it is in}. These take no part in {@link #equals}.
 */
public final class Change implements Serializable {
  private static final long serialVersionUID = 1;

  private final ChangeType type;
  private final String schema;
  private final @Nullable TableName table;
  private final List<String> columnPath;
  private final @Nullable Table tableBefore;
  private final @Nullable Table tableAfter;
  private final @Nullable Column columnBefore;
  private final @Nullable Column columnAfter;
  private final @Nullable Constraint constraint;
  private final @Nullable Index index;
  private final @Nullable Constraint constraintBefore;
  private final @Nullable Index indexBefore;
  private final @Nullable SchemaObject objectBefore;
  private final @Nullable SchemaObject objectAfter;
  private final List<String> aspects;
  private final @Nullable Integer positionBefore;
  private final @Nullable Integer positionAfter;
  private final @Nullable Double confidence;
  private final List<String> evidence;
  private final boolean mayBeLostAccess;
  private final List<String> renameCandidates;
  private final @Nullable String waiver;
  private final @Nullable TableName oldTable;
  private final @Nullable List<String> oldColumnPath;
  private final transient @Nullable Table enclosingTableBefore;
  private final transient @Nullable Table enclosingTableAfter;
  private final Verdict readers;
  private final Verdict writers;

  private Change(Builder builder, Verdict readers, Verdict writers) {
    type = builder.type;
    schema = builder.schema;
    table = builder.table;
    columnPath = builder.columnPath;
    tableBefore = builder.tableBefore;
    tableAfter = builder.tableAfter;
    columnBefore = builder.columnBefore;
    columnAfter = builder.columnAfter;
    constraint = builder.constraint;
    index = builder.index;
    constraintBefore = builder.constraintBefore;
    indexBefore = builder.indexBefore;
    objectBefore = builder.objectBefore;
    objectAfter = builder.objectAfter;
    aspects = builder.aspects;
    positionBefore = builder.positionBefore;
    positionAfter = builder.positionAfter;
    confidence = builder.confidence;
    evidence = builder.evidence;
    mayBeLostAccess = builder.mayBeLostAccess;
    renameCandidates = builder.renameCandidates;
    waiver = builder.waiver;
    oldTable = builder.oldTable;
    oldColumnPath = builder.oldColumnPath;
    enclosingTableBefore = builder.enclosingTableBefore;
    enclosingTableAfter = builder.enclosingTableAfter;
    this.readers = readers;
    this.writers = writers;
  }

  /** Starts a change of a table or of one of its parts, for code that stores changes itself. */
  public static Builder builder(ChangeType type, TableName table) {
    return new Builder(type, table.schema(), table);
  }

  /**
   * Starts a change of a schema or of an object that no table owns, for code that stores changes
   * itself.
   */
  public static Builder builder(ChangeType type, String schema) {
    return new Builder(type, schema, null);
  }

  /** A builder that starts from this change. */
  public Builder toBuilder() {
    Builder builder = new Builder(type, schema, table);
    builder.confidence = confidence;
    builder.oldTable = oldTable;
    builder.oldColumnPath = oldColumnPath;
    builder.readers = readers;
    builder.writers = writers;
    return builder
        .columnPath(columnPath)
        .tables(tableBefore, tableAfter)
        .enclosingTables(enclosingTableBefore, enclosingTableAfter)
        .columns(columnBefore, columnAfter)
        .positions(positionBefore, positionAfter)
        .constraint(constraint)
        .index(index)
        .constraintBefore(constraintBefore)
        .indexBefore(indexBefore)
        .objects(objectBefore, objectAfter)
        .aspects(aspects)
        .evidence(evidence)
        .mayBeLostAccess(mayBeLostAccess)
        .renameCandidates(renameCandidates)
        .waiver(waiver);
  }

  /** What kind of change it is. */
  public ChangeType type() {
    return type;
  }

  /** The schema that it is in, or about. */
  public String schema() {
    return schema;
  }

  /**
   * The table that it is in, or about. Empty for a schema, and for an object that no table owns.
   */
  public Optional<TableName> table() {
    return Optional.ofNullable(table);
  }

  /**
   * The name that its {@link #table} had: the old one if the table was renamed, and otherwise the
   * same. Empty if there is no table, or it is new. A mapped schema is no rename.
   */
  public Optional<TableName> oldTable() {
    if (type == ChangeType.TABLE_RENAMED && tableBefore != null) {
      return Optional.of(tableBefore.name());
    }
    return type == ChangeType.TABLE_CREATED
        ? Optional.empty()
        : Optional.ofNullable(oldTable != null ? oldTable : table);
  }

  /** The column, then each nested field down to the one that changed. Empty for other changes. */
  public List<String> columnPath() {
    return columnPath;
  }

  /** The {@link #columnPath} with the name that each step had. Empty for an added column. */
  public List<String> oldColumnPath() {
    if (columnPath.isEmpty() || type == ChangeType.COLUMN_ADDED) {
      return List.of();
    }
    if (oldColumnPath != null) {
      return oldColumnPath;
    }
    List<String> path = new ArrayList<>(columnPath);
    columnBefore().ifPresent(column -> path.set(path.size() - 1, column.name()));
    return List.copyOf(path);
  }

  /** The {@link #columnPath} joined by dots, for display. */
  public Optional<String> columnName() {
    return columnPath.isEmpty() ? Optional.empty() : Optional.of(String.join(".", columnPath));
  }

  /**
   * The columns and nested fields that appear with this change, each as its path joined by dots:
   * one that was added, the new name of one that was renamed, and all those of a new table.
   *
   * @param names globs over their own names, in any letter case, such as {@code *email*}. With
   *     none, all count.
   */
  public List<String> newColumns(String... names) {
    return NewColumns.of(this, names);
  }

  /** The table as it was, for a change of a table as a whole. */
  public Optional<Table> tableBefore() {
    return Optional.ofNullable(tableBefore);
  }

  /** The table as it is, for a change of a table as a whole. */
  public Optional<Table> tableAfter() {
    return Optional.ofNullable(tableAfter);
  }

  /**
   * The table that it is in or about, as it was. A differ gives it for every change of a table or
   * of a part of one. A file, a history or a serialized change keeps it only where it is the {@link
   * #tableBefore}.
   */
  public Optional<Table> enclosingTableBefore() {
    return Optional.ofNullable(tableBefore != null ? tableBefore : enclosingTableBefore);
  }

  /** The table that it is in or about, as it is. See {@link #enclosingTableBefore}. */
  public Optional<Table> enclosingTableAfter() {
    return Optional.ofNullable(tableAfter != null ? tableAfter : enclosingTableAfter);
  }

  /** The column or field as it was. */
  public Optional<Column> columnBefore() {
    return Optional.ofNullable(columnBefore);
  }

  /** The column or field as it is. */
  public Optional<Column> columnAfter() {
    return Optional.ofNullable(columnAfter);
  }

  /** The constraint that was added, removed, renamed or given another comment. */
  public Optional<Constraint> constraint() {
    return Optional.ofNullable(constraint);
  }

  /** The index that was added, removed, renamed or given another comment. */
  public Optional<Index> index() {
    return Optional.ofNullable(index);
  }

  /** The constraint as it was, if its name or its comment changed. */
  public Optional<Constraint> constraintBefore() {
    return Optional.ofNullable(constraintBefore);
  }

  /** The index as it was, if its name or its comment changed. */
  public Optional<Index> indexBefore() {
    return Optional.ofNullable(indexBefore);
  }

  /** The object that it is about: as it is, or as it was if it is gone. */
  public Optional<SchemaObject> object() {
    return objectAfter().or(this::objectBefore);
  }

  /** The object as it was. */
  public Optional<SchemaObject> objectBefore() {
    return Optional.ofNullable(objectBefore);
  }

  /** The object as it is. */
  public Optional<SchemaObject> objectAfter() {
    return Optional.ofNullable(objectAfter);
  }

  /**
   * What differs in a changed object: {@code signature}, {@code definition}, {@code comment}, or an
   * attribute's {@linkplain io.schemadrift.model.ObjectAttribute#id id}.
   */
  public List<String> aspects() {
    return aspects;
  }

  /** Where a removed, recreated or moved column stood among its siblings, counting from 1. */
  public OptionalInt positionBefore() {
    return positionBefore == null ? OptionalInt.empty() : OptionalInt.of(positionBefore);
  }

  /** Where an added, recreated or moved column stands among its siblings, counting from 1. */
  public OptionalInt positionAfter() {
    return positionAfter == null ? OptionalInt.empty() : OptionalInt.of(positionAfter);
  }

  /** How sure a rename or recreation is: 1 if it is certain, and less if it is a guess. */
  public OptionalDouble confidence() {
    return confidence == null ? OptionalDouble.empty() : OptionalDouble.of(confidence);
  }

  /** Why this is taken for a rename or recreation, in words. */
  public List<String> evidence() {
    return evidence;
  }

  /** Whether what seems dropped may only be hidden, because the account lost its privileges. */
  public boolean mayBeLostAccess() {
    return mayBeLostAccess;
  }

  /**
   * For a removal, the new names that it may have, and for an addition, the old ones: guesses that
   * tied or fell short of the threshold, likeliest first.
   */
  public List<String> renameCandidates() {
    return renameCandidates;
  }

  /** The reason for which it was waived. A waived change is reported, but trips no gate. */
  public Optional<String> waiver() {
    return Optional.ofNullable(waiver);
  }

  /** How much it hurts that audience. */
  public Impact impactOn(Audience audience) {
    return verdictFor(audience).impact();
  }

  /** Why it has that impact, in one line. */
  public String reasonFor(Audience audience) {
    return verdictFor(audience).reason();
  }

  private Verdict verdictFor(Audience audience) {
    return switch (audience) {
      case READERS -> readers;
      case WRITERS -> writers;
    };
  }

  /** The worse of its impacts on readers and on writers. */
  public Impact impact() {
    return readers.impact().orWorse(writers.impact());
  }

  /** What happened, in a phrase without the table's name. Names in it are not escaped. */
  public String description() {
    return ChangeWording.describe(this);
  }

  private List<@Nullable Object> state() {
    return Arrays.asList(
        type,
        schema,
        table,
        columnPath,
        tableBefore,
        tableAfter,
        columnBefore,
        columnAfter,
        constraint,
        index,
        constraintBefore,
        indexBefore,
        objectBefore,
        objectAfter,
        aspects,
        positionBefore,
        positionAfter,
        confidence,
        evidence,
        mayBeLostAccess,
        renameCandidates,
        waiver,
        readers,
        writers);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Change that && state().equals(that.state());
  }

  @Override
  public int hashCode() {
    return Objects.hash(type.name(), schema, table, columnPath, constraint, index, object());
  }

  @Override
  public String toString() {
    String place = table == null ? schema : table.toString();
    return (place.isEmpty() ? "" : place + ": ") + description();
  }

  /** Builds a {@link Change}. */
  public static final class Builder {
    private final ChangeType type;
    private final String schema;
    private final @Nullable TableName table;
    private List<String> columnPath = List.of();
    private @Nullable Table tableBefore;
    private @Nullable Table tableAfter;
    private @Nullable Column columnBefore;
    private @Nullable Column columnAfter;
    private @Nullable Constraint constraint;
    private @Nullable Index index;
    private @Nullable Constraint constraintBefore;
    private @Nullable Index indexBefore;
    private @Nullable SchemaObject objectBefore;
    private @Nullable SchemaObject objectAfter;
    private List<String> aspects = List.of();
    private @Nullable Integer positionBefore;
    private @Nullable Integer positionAfter;
    private @Nullable Double confidence;
    private List<String> evidence = List.of();
    private boolean mayBeLostAccess;
    private List<String> renameCandidates = List.of();
    private @Nullable String waiver;
    private @Nullable TableName oldTable;
    private @Nullable List<String> oldColumnPath;
    private @Nullable Table enclosingTableBefore;
    private @Nullable Table enclosingTableAfter;
    private @Nullable Verdict readers;
    private @Nullable Verdict writers;

    private Builder(ChangeType type, String schema, @Nullable TableName table) {
      boolean ofSchema = type == ChangeType.SCHEMA_ADDED || type == ChangeType.SCHEMA_DROPPED;
      if (!type.isOfObject() && ofSchema != (table == null)) {
        throw new IllegalArgumentException(
            type.id() + (ofSchema ? " is about no table" : " needs a table"));
      }
      this.type = type;
      this.schema = Objects.requireNonNull(schema, "schema");
      this.table = table;
    }

    /** Sets the path of the column that changed. */
    public Builder columnPath(List<String> columnPath) {
      this.columnPath = List.copyOf(columnPath);
      return this;
    }

    /** Sets the table as it was and as it is. */
    public Builder tables(@Nullable Table before, @Nullable Table after) {
      tableBefore = before;
      tableAfter = after;
      return this;
    }

    /** Sets the table that a change of a part is in, as it was and as it is. */
    public Builder enclosingTables(@Nullable Table before, @Nullable Table after) {
      enclosingTableBefore = before;
      enclosingTableAfter = after;
      return this;
    }

    /** Sets the name that the table had before it was renamed. */
    public Builder oldTable(TableName name) {
      oldTable = Objects.requireNonNull(name, "name");
      return this;
    }

    /** Sets the path that the column had, where a column or field above it was renamed. */
    public Builder oldColumnPath(List<String> path) {
      oldColumnPath = List.copyOf(path);
      return this;
    }

    /** Sets the column as it was and as it is. */
    public Builder columns(@Nullable Column before, @Nullable Column after) {
      columnBefore = before;
      columnAfter = after;
      return this;
    }

    /** Sets where the column stood and stands, counting from 1. */
    public Builder positions(@Nullable Integer before, @Nullable Integer after) {
      positionBefore = before;
      positionAfter = after;
      return this;
    }

    /** Sets the constraint that was added or removed. */
    public Builder constraint(@Nullable Constraint constraint) {
      this.constraint = constraint;
      return this;
    }

    /** Sets the index that was added or removed. */
    public Builder index(@Nullable Index index) {
      this.index = index;
      return this;
    }

    /** Sets the constraint as it was before its name or its comment changed. */
    public Builder constraintBefore(@Nullable Constraint constraint) {
      constraintBefore = constraint;
      return this;
    }

    /** Sets the index as it was before its name or its comment changed. */
    public Builder indexBefore(@Nullable Index index) {
      indexBefore = index;
      return this;
    }

    /** Sets the object as it was and as it is. */
    public Builder objects(@Nullable SchemaObject before, @Nullable SchemaObject after) {
      objectBefore = before;
      objectAfter = after;
      return this;
    }

    /** Sets what differs in a changed object. */
    public Builder aspects(List<String> aspects) {
      this.aspects = List.copyOf(aspects);
      return this;
    }

    /** Sets how sure a rename or recreation is, from 0 to 1. */
    public Builder confidence(double confidence) {
      if (!(confidence >= 0 && confidence <= 1)) {
        throw new IllegalArgumentException("A confidence lies from 0 to 1, not " + confidence);
      }
      this.confidence = confidence;
      return this;
    }

    /** Sets the evidence for a rename or recreation. */
    public Builder evidence(List<String> evidence) {
      this.evidence = List.copyOf(evidence);
      return this;
    }

    /** Says whether what seems dropped may only be hidden from the account. */
    public Builder mayBeLostAccess(boolean mayBeLostAccess) {
      this.mayBeLostAccess = mayBeLostAccess;
      return this;
    }

    /** Sets the names that a removed or added thing may have on the other side. */
    public Builder renameCandidates(List<String> names) {
      renameCandidates = List.copyOf(names);
      return this;
    }

    /** Sets the reason for which the change is waived, or takes the waiver away. */
    public Builder waiver(@Nullable String reason) {
      waiver = reason;
      return this;
    }

    /** Sets the impact on one audience, and its reason. */
    public Builder impact(Audience audience, Impact impact, String reason) {
      Verdict verdict = new Verdict(Objects.requireNonNull(impact), Objects.requireNonNull(reason));
      switch (audience) {
        case READERS -> readers = verdict;
        case WRITERS -> writers = verdict;
      }
      return this;
    }

    /**
     * The change.
     *
     * @throws IllegalArgumentException if it lacks an impact, or its column's path or its object
     */
    public Change build() {
      if (readers == null || writers == null) {
        throw new IllegalArgumentException(type.id() + " needs an impact on readers and writers");
      }
      if (type.name().startsWith("COLUMN_") && columnPath.isEmpty()) {
        throw new IllegalArgumentException(type.id() + " needs a column path");
      }
      if (type.isOfObject() && objectBefore == null && objectAfter == null) {
        throw new IllegalArgumentException(type.id() + " needs an object");
      }
      if (oldColumnPath != null && oldColumnPath.size() != columnPath.size()) {
        throw new IllegalArgumentException(
            "The old column path " + oldColumnPath + " is not as long as " + columnPath);
      }
      if (oldTable != null && table == null) {
        throw new IllegalArgumentException(type.id() + " has an old table, but no table");
      }
      return new Change(this, readers, writers);
    }
  }
}
