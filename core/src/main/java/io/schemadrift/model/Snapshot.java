package io.schemadrift.model;

import io.schemadrift.model.names.Names;
import io.schemadrift.model.rewrite.GoldenForm;
import io.schemadrift.model.rewrite.PortableForm;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The structure of a database at one moment. It holds no time and no statistics, so two snapshots
 * of an unchanged database are equal.
 */
public final class Snapshot implements Serializable {
  private static final long serialVersionUID = 1;

  private final @Nullable String database;
  private final @Nullable String engine;
  private final @Nullable String engineVersion;
  private final @Nullable String connector;
  private final @Nullable String origin;
  private final boolean schemaless;
  private final Scope scope;
  private final List<String> schemas;
  private final List<String> systemSchemas;
  private final List<Table> tables;
  private final List<String> unlistedSchemas;
  private final List<TableName> unlistedTables;
  private final Set<ObjectKind> objectKinds;
  private final List<SchemaObject> objects;
  private final List<Warning> warnings;

  private Snapshot(Builder builder) {
    database = builder.database;
    engineVersion = builder.engineVersion;
    connector = builder.connector;
    schemaless = builder.schemaless;
    scope = builder.scope;
    List<Table> kept = builder.tables.stream().filter(t -> scope.contains(t.name())).toList();
    List<Table> deciding = kept.isEmpty() ? builder.tables : kept;
    engine = builder.engine != null ? builder.engine : shared(deciding, Table::engine);
    origin = builder.origin != null ? builder.origin : shared(deciding, Table::origin);
    tables =
        kept.stream()
            .map(table -> table.inSnapshot(engine, origin))
            .sorted(Comparator.comparing(Table::name))
            .toList();
    SortedSet<String> names = new TreeSet<>(builder.schemas);
    builder.tables.forEach(table -> names.add(table.name().schema()));
    schemas = names.stream().filter(scope::containsSchema).toList();
    systemSchemas = builder.systemSchemas.stream().filter(scope::containsSchema).toList();
    unlistedSchemas = builder.unlistedSchemas.stream().filter(scope::containsSchema).toList();
    unlistedTables = builder.unlistedTables.stream().filter(scope::contains).toList();
    objectKinds = Collections.unmodifiableSet(EnumSet.copyOf(builder.objectKinds));
    objects =
        builder.objects.stream()
            .flatMap(object -> object.within(scope).stream())
            .sorted(SchemaObject.ORDER)
            .toList();
    SortedSet<Warning> all = new TreeSet<>(builder.warnings);
    tables.forEach(table -> all.addAll(table.warnings()));
    // It counts the objects in scope, so it is made anew.
    all.removeIf(warning -> warning.code().equals(Warning.BODIES_UNKNOWN));
    all.addAll(unknownBodies(objects).stream().toList());
    warnings =
        all.stream().filter(warning -> warning.table().map(scope::contains).orElse(true)).toList();
  }

  private static Optional<Warning> unknownBodies(List<SchemaObject> objects) {
    List<SchemaObject> hidden = objects.stream().filter(o -> !o.definition().isKnown()).toList();
    String more = hidden.size() > 1 ? " and of " + (hidden.size() - 1) + " more" : "";
    return hidden.stream()
        .findFirst()
        .map(
            first ->
                Warning.of(
                    Warning.BODIES_UNKNOWN,
                    "The account may not see the body of the "
                        + first
                        + more
                        + ", so a change there goes unnoticed"));
  }

  private static @Nullable String shared(
      List<Table> tables, Function<Table, Optional<String>> aspect) {
    List<Optional<String>> values = tables.stream().map(aspect).distinct().limit(2).toList();
    return values.size() == 1 ? values.get(0).orElse(null) : null;
  }

  /** A snapshot of these tables. If they all have one engine or origin, so has the snapshot. */
  public static Snapshot of(Table... tables) {
    return builder().tables(List.of(tables)).build();
  }

  /** Starts a snapshot. */
  public static Builder builder() {
    return new Builder();
  }

  /** A builder that starts from this snapshot. */
  public Builder toBuilder() {
    Builder builder = builder().database(database).engine(engine).origin(origin);
    builder.engineVersion(engineVersion).connector(connector);
    builder.schemas.addAll(schemas);
    builder.systemSchemas.addAll(systemSchemas);
    builder.unlistedSchemas.addAll(unlistedSchemas);
    builder.unlistedTables.addAll(unlistedTables);
    builder.warnings.addAll(warnings);
    builder.objects(objectKinds, objects);
    return builder.schemaless(schemaless).scope(scope).tables(tables);
  }

  /** The part of this snapshot that lies in {@code narrower}, for a source that cannot filter. */
  public Snapshot restrict(Scope narrower) {
    Scope both = scope.intersect(narrower);
    return both.equals(scope) ? this : toBuilder().scope(both).build();
  }

  /** This snapshot as if no other kinds of object had been read. */
  public Snapshot withObjectsOf(Collection<ObjectKind> kinds) {
    List<ObjectKind> kept = objectKinds.stream().filter(kinds::contains).toList();
    return kept.size() == objectKinds.size() ? this : toBuilder().objects(kept, objects).build();
  }

  /**
   * This snapshot without what differs between two databases that the same DDL built, for a file in
   * version control: ids, profiles, the database's name and the names that an engine numbers. It
   * shows no change against its database. Without ids, a rename is a guess and a rebuild goes
   * unnoticed.
   */
  public Snapshot portable() {
    return PortableForm.of(this);
  }

  /**
   * This snapshot as a golden file holds it. Beyond what {@link #portable} leaves out, it lacks
   * Flyway's and Liquibase's own tables, the names of keys and of serial columns' sequences, and
   * the difference between CRLF and LF. Its tables are marked {@link Table.Trait#GOLDEN}, so it
   * shows no change against its database.
   */
  public Snapshot golden() {
    return GoldenForm.reduce(this);
  }

  /** The database's name. */
  public Optional<String> database() {
    return Optional.ofNullable(database);
  }

  /** The engine, in lower case, such as {@code postgresql}. Empty if it was declared in code. */
  public Optional<String> engine() {
    return Optional.ofNullable(engine);
  }

  /** The engine's version, where that decides which DDL it takes. It is never compared. */
  public Optional<String> engineVersion() {
    return Optional.ofNullable(engineVersion);
  }

  /**
   * What stores the tables of an engine that fronts others, such as {@code iceberg} on Trino. It is
   * never compared.
   */
  public Optional<String> connector() {
    return Optional.ofNullable(connector);
  }

  /** A token for the database instance. Identities are compared only within one origin. */
  public Optional<String> origin() {
    return Optional.ofNullable(origin);
  }

  /** Whether the engine has no schemas, so that the database's name stands in for one. */
  public boolean isSchemaless() {
    return schemaless;
  }

  /** The scope that it was taken with. */
  public Scope scope() {
    return scope;
  }

  /** The schemas, empty ones too, sorted. */
  public List<String> schemas() {
    return schemas;
  }

  /** Those of the {@link #schemas} that are the engine's own, and here because the scope asked. */
  public List<String> systemSchemas() {
    return systemSchemas;
  }

  /**
   * The names of schemas that exist but are left out as the engine's own, sorted. One that an
   * earlier snapshot took for the user's has not been dropped.
   */
  public List<String> unlistedSchemas() {
    return unlistedSchemas;
  }

  /** The tables and views, sorted by name. */
  public List<Table> tables() {
    return tables;
  }

  /**
   * The names of tables that exist but are left out, such as single partitions, sorted. A table
   * that becomes one of them has not been dropped.
   */
  public List<TableName> unlistedTables() {
    return unlistedTables;
  }

  /**
   * The sequences, routines, triggers and other objects, sorted by schema, table, kind and name.
   */
  public List<SchemaObject> objects() {
    return objects;
  }

  /** The objects of one kind. There are none if it is not among the {@link #objectKinds}. */
  public List<SchemaObject> objects(ObjectKind kind) {
    return objects.stream().filter(object -> object.kind() == kind).toList();
  }

  /** The kinds of object that were read. Any other is unknown, and is not compared. */
  public Set<ObjectKind> objectKinds() {
    return objectKinds;
  }

  /** What the source left out or could not read, sorted. */
  public List<Warning> warnings() {
    return warnings;
  }

  /** The table of exactly this name, or else the only one that has it in another letter case. */
  public Optional<Table> findTable(TableName name) {
    int low = 0;
    int high = tables.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = tables.get(middle).name().compareTo(name);
      if (order == 0) {
        return Optional.of(tables.get(middle));
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    String schema = Names.find(schemas, Function.identity(), name.schema()).orElse(null);
    List<Table> inSchema = tables.stream().filter(t -> t.name().schema().equals(schema)).toList();
    return Names.find(inSchema, table -> table.name().table(), name.table());
  }

  /**
   * The table of a snapshot that is just one table, in no database and no schema: that of a schema
   * file, a data file or a folder of data files. Such a table is only named after its file.
   */
  public Optional<Table> loneTable() {
    return database().isEmpty() && tables.size() == 1 && tables.get(0).name().schema().isEmpty()
        ? Optional.of(tables.get(0))
        : Optional.empty();
  }

  /**
   * The table that {@link TableName#toString} shows as {@code name}, or else the one table of that
   * name in any schema. Exact letter case is tried first.
   */
  public Optional<Table> findTable(String name) {
    return Names.find(tables, table -> table.name().toString(), name)
        .or(
            () ->
                tables.stream().filter(t -> t.name().table().equals(name)).count() > 1
                    ? Optional.empty()
                    : Names.find(tables, table -> table.name().table(), name));
  }

  /**
   * The table that {@link #findTable(TableName)} finds.
   *
   * @throws NoSuchElementException with the nearest names, if there is none
   */
  public Table table(TableName name) {
    return findTable(name).orElseThrow(() -> noTable(name.toString()));
  }

  /**
   * The table that {@link #findTable(String)} finds.
   *
   * @throws NoSuchElementException with the nearest names, if there is none or more than one
   */
  public Table table(String name) {
    return findTable(name).orElseThrow(() -> noTable(name));
  }

  private NoSuchElementException noTable(String name) {
    List<String> alike =
        tables.stream()
            .map(Table::name)
            .filter(
                candidate ->
                    Names.fold(candidate.table()).equals(Names.fold(name))
                        || Names.fold(candidate.toString()).equals(Names.fold(name)))
            .map(TableName::toString)
            .toList();
    if (alike.size() > 1) {
      return Names.notFound("Several tables are named " + name, name, alike);
    }
    List<String> all = tables.stream().map(table -> table.name().toString()).toList();
    return Names.notFound("There is no table " + name + inScope(), name, all);
  }

  private String inScope() {
    return scope.equals(Scope.all()) ? "" : " in the scope " + scope;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Snapshot that
        && Objects.equals(database, that.database)
        && Objects.equals(engine, that.engine)
        && Objects.equals(engineVersion, that.engineVersion)
        && Objects.equals(connector, that.connector)
        && Objects.equals(origin, that.origin)
        && schemaless == that.schemaless
        && scope.equals(that.scope)
        && schemas.equals(that.schemas)
        && systemSchemas.equals(that.systemSchemas)
        && unlistedSchemas.equals(that.unlistedSchemas)
        && unlistedTables.equals(that.unlistedTables)
        && warnings.equals(that.warnings)
        && objectKinds.equals(that.objectKinds)
        && objects.equals(that.objects)
        && tables.equals(that.tables);
  }

  @Override
  public int hashCode() {
    return Objects.hash(database, engine, origin, scope, schemas, tables);
  }

  @Override
  public String toString() {
    return "Snapshot of "
        + (database == null ? "" : database + ", ")
        + (engine == null ? "declared" : engine)
        + ": "
        + tables.size()
        + (tables.size() == 1 ? " table" : " tables")
        + inScope();
  }

  /** Builds a {@link Snapshot}. */
  public static final class Builder {
    private @Nullable String database;
    private @Nullable String engine;
    private @Nullable String engineVersion;
    private @Nullable String connector;
    private @Nullable String origin;
    private boolean schemaless;
    private Scope scope = Scope.all();
    private final SortedSet<String> schemas = new TreeSet<>();
    private final SortedSet<String> systemSchemas = new TreeSet<>();
    private final List<Table> tables = new ArrayList<>();
    private final SortedSet<String> unlistedSchemas = new TreeSet<>();
    private final SortedSet<TableName> unlistedTables = new TreeSet<>();
    private final EnumSet<ObjectKind> objectKinds = EnumSet.noneOf(ObjectKind.class);
    private final List<SchemaObject> objects = new ArrayList<>();
    private final SortedSet<Warning> warnings = new TreeSet<>();

    private Builder() {}

    /** Sets the database's name. */
    public Builder database(@Nullable String database) {
      this.database = database;
      return this;
    }

    /** Sets the engine. Snapshots of one engine are compared in full, others where portable. */
    public Builder engine(@Nullable String engine) {
      this.engine = engine;
      return this;
    }

    /** Sets the engine's version. */
    public Builder engineVersion(@Nullable String engineVersion) {
      this.engineVersion = engineVersion;
      return this;
    }

    /** Sets what stores the tables, for an engine that fronts others. */
    public Builder connector(@Nullable String connector) {
      this.connector = connector;
      return this;
    }

    /** Sets a token that is equal for one database instance over time, and for no other. */
    public Builder origin(@Nullable String origin) {
      this.origin = origin;
      return this;
    }

    /** Says that the engine has no schemas, and that the database's name stands in for one. */
    public Builder schemaless(boolean schemaless) {
      this.schemaless = schemaless;
      return this;
    }

    /**
     * Sets the scope. Schemas, tables, objects and warnings outside it are left out of the
     * snapshot.
     */
    public Builder scope(Scope scope) {
      this.scope = Objects.requireNonNull(scope, "scope");
      return this;
    }

    /** Adds a schema. One that has a table needs no such call. */
    public Builder schema(String schema) {
      schemas.add(schema);
      return this;
    }

    /** Adds a schema of the engine's own, which is here only because the scope names it. */
    public Builder systemSchema(String schema) {
      systemSchemas.add(schema);
      return schema(schema);
    }

    /** Says that a schema exists, but that the source leaves it out with all that it holds. */
    public Builder unlistedSchema(String schema) {
      unlistedSchemas.add(schema);
      return this;
    }

    /** Adds a table. */
    public Builder table(Table table) {
      tables.add(Objects.requireNonNull(table, "table"));
      return this;
    }

    /** Replaces all tables. */
    public Builder tables(Collection<Table> tables) {
      this.tables.clear();
      this.tables.addAll(List.copyOf(tables));
      return this;
    }

    /** Says that a table exists, but is of a class that the source leaves out. */
    public Builder unlistedTable(TableName name) {
      unlistedTables.add(name);
      return this;
    }

    /** Adds an object, and says that its kind was read. */
    public Builder object(SchemaObject object) {
      objects.add(object);
      objectKinds.add(object.kind());
      return this;
    }

    /** Replaces the kinds that were read and all objects. One of another kind is left out. */
    public Builder objects(Collection<ObjectKind> kinds, Collection<SchemaObject> objects) {
      objectKinds.clear();
      objectKinds.addAll(kinds);
      this.objects.clear();
      objects.stream().filter(object -> kinds.contains(object.kind())).forEach(this.objects::add);
      return this;
    }

    /** Adds a warning. */
    public Builder warning(Warning warning) {
      warnings.add(warning);
      return this;
    }

    /**
     * The snapshot.
     *
     * @throws IllegalArgumentException if two tables or two objects share a name
     */
    public Snapshot build() {
      Snapshot snapshot = new Snapshot(this);
      for (int i = 1; i < snapshot.tables.size(); i++) {
        TableName name = snapshot.tables.get(i).name();
        if (name.equals(snapshot.tables.get(i - 1).name())) {
          throw new IllegalArgumentException("The snapshot has two tables named " + name);
        }
      }
      for (int i = 1; i < snapshot.objects.size(); i++) {
        SchemaObject object = snapshot.objects.get(i);
        if (SchemaObject.ORDER.compare(object, snapshot.objects.get(i - 1)) == 0) {
          throw new IllegalArgumentException("The snapshot has the " + object + " twice");
        }
      }
      return snapshot;
    }
  }
}
