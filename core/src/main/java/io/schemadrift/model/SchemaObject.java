package io.schemadrift.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Anything in a schema that is not a table: a sequence, a routine, a trigger, a type and so on. Its
 * kind, schema, table, name, signature and form together set it apart from all others.
 *
 * <pre>{@code
 * SchemaObject.builder(ObjectKind.SEQUENCE, "public", "order_ids").attribute(STEP, "50").build()
 * }</pre>
 */
public final class SchemaObject implements Serializable {
  /** The name of the grant that says who owns a thing. Any other is named after its role. */
  public static final String OWNERSHIP = "(owner)";

  static final Comparator<SchemaObject> ORDER =
      Comparator.comparing(SchemaObject::schema)
          .thenComparing(object -> object.table().map(TableName::table).orElse(""))
          .thenComparing(SchemaObject::kind)
          .thenComparing(SchemaObject::name)
          .thenComparing(object -> object.signature().orElse(""))
          .thenComparing(object -> object.value(ObjectAttribute.FORM).orElse(""));

  private static final long serialVersionUID = 1;

  private final ObjectKind kind;
  private final String schema;
  private final @Nullable TableName table;
  private final String name;
  private final @Nullable String signature;
  private final @Nullable String identity;
  private final Observed<String> definition;
  private final Map<ObjectAttribute, List<String>> attributes;
  private final Observed<String> comment;
  private final List<TableName> usedBy;

  private SchemaObject(Builder builder) {
    kind = builder.kind;
    schema = builder.schema;
    table = builder.table;
    name = builder.name;
    signature = builder.signature;
    identity = builder.identity;
    definition = builder.definition;
    attributes = Collections.unmodifiableMap(new EnumMap<>(builder.attributes));
    comment = builder.comment;
    usedBy = List.copyOf(builder.usedBy);
  }

  /** Starts an object of a schema. The schema is empty for an object of the whole database. */
  public static Builder builder(ObjectKind kind, String schema, String name) {
    return new Builder(kind, schema, name);
  }

  /** Starts an object that a table owns, such as a trigger. */
  public static Builder builder(ObjectKind kind, TableName table, String name) {
    return new Builder(kind, table.schema(), name).table(table);
  }

  /** A builder that starts from this object. */
  public Builder toBuilder() {
    Builder builder = new Builder(kind, schema, name).signature(signature).identity(identity);
    builder.table = table;
    builder.attributes.putAll(attributes);
    return builder.definition(definition).comment(comment).usedBy(usedBy);
  }

  /** The kind. */
  public ObjectKind kind() {
    return kind;
  }

  /** The schema. It is empty for an object of the whole database, such as a publication. */
  public String schema() {
    return schema;
  }

  /** The table or view that owns it, and takes it along when it is renamed or dropped. */
  public Optional<TableName> table() {
    return Optional.ofNullable(table);
  }

  /** The name as the engine stores it. A grant has the name of its role. */
  public String name() {
    return name;
  }

  /**
   * Of a routine, the types of the arguments that a call gives, such as {@code integer, text}. Of a
   * grant, the {@link #displayName} of what it is on, unless that is its table or its schema.
   */
  public Optional<String> signature() {
    return Optional.ofNullable(signature);
  }

  /** The engine's id, which outlasts a rename. It is compared only within one origin and kind. */
  public Optional<String> identity() {
    return Optional.ofNullable(identity);
  }

  /** The body of a routine or a trigger. It may hold a secret. */
  public Observed<String> definition() {
    return definition;
  }

  /** The attributes that were read. One that is missing is unknown, and is not compared. */
  public Map<ObjectAttribute, List<String>> attributes() {
    return attributes;
  }

  /** An attribute's values. There are none if it is unknown. */
  public List<String> values(ObjectAttribute attribute) {
    return attributes.getOrDefault(attribute, List.of());
  }

  /** An attribute's first or only value. */
  public Optional<String> value(ObjectAttribute attribute) {
    return values(attribute).stream().findFirst();
  }

  /** The comment. */
  public Observed<String> comment() {
    return comment;
  }

  /** The tables whose columns, defaults, triggers or policies use it, and so bring it in scope. */
  public List<TableName> usedBy() {
    return usedBy;
  }

  /** This object as a snapshot of that scope holds it, if it does. */
  Optional<SchemaObject> within(Scope scope) {
    List<TableName> users = usedBy.stream().filter(scope::contains).toList();
    boolean inScope =
        table != null
            ? scope.contains(table) && !(kind == ObjectKind.TRIGGER && scope.excludesTrigger(name))
            : schema.isEmpty() || !users.isEmpty() || scope.containsWholeSchema(schema);
    return inScope
        ? Optional.of(users.equals(usedBy) ? this : toBuilder().usedBy(users).build())
        : Optional.empty();
  }

  private List<@Nullable Object> state() {
    return Arrays.asList(
        kind, schema, table, name, signature, identity, definition, attributes, comment, usedBy);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SchemaObject that && state().equals(that.state());
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.name(), schema, table, name, signature);
  }

  /** What it is called within its schema or table, such as {@code function total(integer)}. */
  public String displayName() {
    if (kind != ObjectKind.GRANT) {
      return values(ObjectAttribute.FORM).contains("rule")
          ? "rule " + name
          : kind.id() + " " + name + (signature == null ? "" : "(" + signature + ")");
    }
    return name.equals(OWNERSHIP)
        ? "ownership" + (signature == null ? "" : " of " + signature)
        : "grant to " + name + (signature == null ? "" : " on " + signature);
  }

  /** The {@link #displayName} and its place. It never shows the definition. */
  @Override
  public String toString() {
    return displayName()
        + (table != null ? " of " + table : schema.isEmpty() ? "" : " in " + schema);
  }

  /** Builds a {@link SchemaObject}. Its definition is none and its comment unknown until set. */
  public static final class Builder {
    private final ObjectKind kind;
    private String schema;
    private @Nullable TableName table;
    private String name;
    private @Nullable String signature;
    private @Nullable String identity;
    private Observed<String> definition = Observed.none();
    private final Map<ObjectAttribute, List<String>> attributes =
        new EnumMap<>(ObjectAttribute.class);
    private Observed<String> comment = Observed.unknown();
    private final SortedSet<TableName> usedBy = new TreeSet<>();

    private Builder(ObjectKind kind, String schema, String name) {
      this.kind = Objects.requireNonNull(kind, "kind");
      this.schema = Objects.requireNonNull(schema, "schema");
      this.name = Objects.requireNonNull(name, "name");
    }

    /** Sets the name. */
    public Builder name(String name) {
      this.name = Objects.requireNonNull(name, "name");
      return this;
    }

    /** Sets the schema, which is that of the owning table too. */
    public Builder schema(String schema) {
      this.schema = Objects.requireNonNull(schema, "schema");
      return table == null ? this : table(TableName.of(schema, table.table()));
    }

    /** Sets the owning table, and with it the schema. */
    public Builder table(TableName table) {
      this.table = table;
      schema = table.schema();
      return this;
    }

    /** Sets the signature. It is empty, and not null, for a routine without parameters. */
    public Builder signature(@Nullable String signature) {
      this.signature = signature;
      return this;
    }

    /** Sets the engine's id. Give none if a rename changes it, or another object can reuse it. */
    public Builder identity(@Nullable String identity) {
      this.identity = identity;
      return this;
    }

    /** Sets the body. */
    public Builder definition(String definition) {
      return definition(Observed.of(Objects.requireNonNull(definition, "definition")));
    }

    /** Sets the body, or says that there is none or that it is unknown. */
    public Builder definition(Observed<String> definition) {
      this.definition = Objects.requireNonNull(definition, "definition");
      return this;
    }

    /** Sets an attribute. Null says that it was read and has no value. */
    public Builder attribute(ObjectAttribute attribute, @Nullable String value) {
      return attribute(attribute, value == null ? List.of() : List.of(value));
    }

    /** Sets an attribute to {@code yes} or {@code no}. */
    public Builder attribute(ObjectAttribute attribute, boolean value) {
      return attribute(attribute, value ? "yes" : "no");
    }

    /**
     * Sets an attribute's values.
     *
     * @throws IllegalArgumentException if there are several, and it takes one
     */
    public Builder attribute(ObjectAttribute attribute, Collection<String> values) {
      if (values.size() > 1 && !attribute.shape().isPlural()) {
        throw new IllegalArgumentException("The attribute " + attribute.id() + " takes one value");
      }
      boolean sorted = attribute.shape() == ObjectAttribute.Shape.SET;
      attributes.put(attribute, List.copyOf(sorted ? new TreeSet<>(values) : values));
      return this;
    }

    /** Sets the comment, or says that there is none or that it is unknown. */
    public Builder comment(Observed<String> comment) {
      this.comment = Objects.requireNonNull(comment, "comment");
      return this;
    }

    /** Replaces the tables that use it. */
    public Builder usedBy(Collection<TableName> tables) {
      usedBy.clear();
      usedBy.addAll(tables);
      return this;
    }

    /** The object. */
    public SchemaObject build() {
      return new SchemaObject(this);
    }
  }
}
