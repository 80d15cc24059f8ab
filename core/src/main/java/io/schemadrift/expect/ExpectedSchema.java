package io.schemadrift.expect;

import io.schemadrift.expect.fields.ContractCheck;
import io.schemadrift.expect.fields.Inference;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A contract: the fields that a table should have. It is immutable, and checking it reads no rows.
 * {@link ContractJson} keeps it in a file, and {@link Contracts} checks many at once.
 *
 * <pre>{@code
 * ExpectedSchema.builder()
 *     .field("o_custkey")
 *     .field("o_totalprice", FieldType.FRACTIONAL)
 *     .build()
 *     .enforce(orders);
 * }</pre>
 */
public final class ExpectedSchema implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<ExpectedField> fields;
  private final boolean allowsOtherFields;
  private final boolean requiresOrder;
  private final boolean mayBeDerived;
  private final List<String> primaryKey;
  private final @Nullable List<List<String>> uniqueKeys; // null if the first release serialized it
  private final @Nullable String table;

  private ExpectedSchema(Builder builder, List<ExpectedField> fields) {
    this.fields = fields;
    allowsOtherFields = builder.allowOtherFields;
    requiresOrder = builder.requireOrder;
    mayBeDerived = builder.mayBeDerived;
    primaryKey = builder.primaryKey;
    uniqueKeys = List.copyOf(builder.uniqueKeys);
    table = builder.table;
  }

  /** Starts a contract that allows other fields, in any order. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * The contract that asks for what this table has: every field, nested ones too, with its exact
   * type and its nullability, and the primary key. It allows other fields, in any order.
   *
   * @throws IllegalArgumentException if the table's columns are unknown
   */
  public static ExpectedSchema inferredFrom(Table table) {
    return Inference.contractOf(withKnownColumns(table));
  }

  private static Table withKnownColumns(Table table) {
    if (!table.knowsColumns()) {
      throw new IllegalArgumentException(
          Printable.line("The columns of " + table.name() + " are unknown"));
    }
    return table;
  }

  /** A builder that starts from this contract. */
  public Builder toBuilder() {
    Builder builder = builder().allowOtherFields(allowsOtherFields).requireOrder(requiresOrder);
    fields.forEach(builder::field);
    builder.primaryKey = primaryKey;
    builder.uniqueKeys.addAll(uniqueKeys());
    builder.table = table;
    builder.mayBeDerived = mayBeDerived;
    return builder;
  }

  /** The table that it is for, if it names one. Only {@link Contracts} looks at the name. */
  public Optional<String> table() {
    return Optional.ofNullable(table);
  }

  /** The fields, in declared order. */
  public List<ExpectedField> fields() {
    return fields;
  }

  /** Whether a table may have fields that are not declared. */
  public boolean allowsOtherFields() {
    return allowsOtherFields;
  }

  /** Whether the declared fields must stand in declared order. */
  public boolean requiresOrder() {
    return requiresOrder;
  }

  /** Whether the table {@linkplain Builder#mayBeDerived may be made by a query}. */
  public boolean mayBeDerived() {
    return mayBeDerived;
  }

  /** The columns of the primary key that it asks for. Empty if it asks for none. */
  public List<String> primaryKey() {
    return primaryKey;
  }

  /** The columns of each unique key that it asks for. */
  public List<List<String>> uniqueKeys() {
    return uniqueKeys == null ? List.of() : uniqueKeys;
  }

  /**
   * The anomaly for the first {@linkplain Violation.Kind kind} of violation that the table has. It
   * is empty exactly when {@link #violations} is.
   */
  public Optional<ShapeAnomaly> evaluate(Table table) {
    List<Violation> violations = violations(table);
    return violations.isEmpty()
        ? Optional.empty()
        : Optional.of(new ShapeAnomaly(this, table, violations));
  }

  /** Every violation, in the order of their {@linkplain Violation.Kind kinds}. */
  public List<Violation> violations(Table table) {
    return ContractCheck.violations(this, Objects.requireNonNull(table, "table"), "").stream()
        .map(Violation::new)
        .toList();
  }

  /**
   * Stops a pipeline whose table breaks the contract.
   *
   * @throws SchemaBreachException with every violation, or if the contract asks for nothing
   */
  public void enforce(Table table) {
    List<Violation> violations = violations(table);
    String name = Printable.line(table.name().toString());
    if (asksNothing()) {
      throw new SchemaBreachException(
          "The contract for " + name + " asks for nothing", violations, List.of());
    }
    if (!violations.isEmpty()) {
      List<String> messages = violations.stream().map(Violation::message).toList();
      throw new SchemaBreachException(
          Wording.list(name + " breaks its contract", messages), violations, List.of());
    }
  }

  boolean asksNothing() {
    return fields.isEmpty() && allowsOtherFields && primaryKey.isEmpty() && uniqueKeys().isEmpty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExpectedSchema that
        && fields.equals(that.fields)
        && allowsOtherFields == that.allowsOtherFields
        && requiresOrder == that.requiresOrder
        && mayBeDerived == that.mayBeDerived
        && primaryKey.equals(that.primaryKey)
        && uniqueKeys().equals(that.uniqueKeys())
        && Objects.equals(table, that.table);
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        fields, allowsOtherFields, requiresOrder, mayBeDerived, primaryKey, uniqueKeys(), table);
  }

  @Override
  public String toString() {
    return (table == null ? "" : table + " ")
        + fields
        + (allowsOtherFields ? "" : ", no other fields")
        + (requiresOrder ? ", in this order" : "")
        + (mayBeDerived ? ", may be derived" : "")
        + (primaryKey.isEmpty() ? "" : ", primary key " + primaryKey)
        + (uniqueKeys().isEmpty() ? "" : ", unique keys " + uniqueKeys());
  }

  /** Builds an {@link ExpectedSchema}. A field that is declared twice is refused at once. */
  public static final class Builder {
    private final Map<String, ExpectedField> fields = new LinkedHashMap<>();
    private boolean allowOtherFields = true;
    private boolean requireOrder;
    private boolean mayBeDerived;
    private List<String> primaryKey = List.of();
    private final Set<List<String>> uniqueKeys = new LinkedHashSet<>();
    private @Nullable String table;
    private @Nullable Table reference;

    private Builder() {}

    /** Names the table, with or without its schema, exactly or else in any letter case. */
    public Builder table(String name) {
      if (name.isEmpty()) {
        throw new IllegalArgumentException("A table's name cannot be empty");
      }
      table = name;
      return this;
    }

    /** Names the table by its parts, which may hold dots and quotes. An empty schema is any. */
    public Builder table(String schema, String table) {
      return table(TableName.of(schema, table).toString());
    }

    /** Requires a field. Its type is the {@link #reference} table's, or else any. */
    public Builder field(String name) {
      return field(ExpectedField.required(name));
    }

    /** Requires a field with a type of this family. */
    public Builder field(String name, FieldType type) {
      return field(ExpectedField.required(name).ofType(type));
    }

    /** Declares a field. */
    public Builder field(ExpectedField field) {
      if (fields.putIfAbsent(field.name(), field) != null) {
        throw new IllegalArgumentException("The field " + field.name() + " is declared twice");
      }
      return this;
    }

    /**
     * Says whether the table may have fields that are not declared. The fields of a struct are held
     * to this only if the contract declares one of them.
     */
    public Builder allowOtherFields(boolean allowOtherFields) {
      this.allowOtherFields = allowOtherFields;
      return this;
    }

    /** Says whether the declared fields must stand in declared order. Others may stand between. */
    public Builder requireOrder(boolean requireOrder) {
      this.requireOrder = requireOrder;
      return this;
    }

    /**
     * Says whether the table may be made by a query, which declares no NOT NULL. Nullability is
     * then not checked in a view, nor in a table that has no required column, default or constraint
     * at all.
     */
    public Builder mayBeDerived(boolean mayBeDerived) {
      this.mayBeDerived = mayBeDerived;
      return this;
    }

    /** Requires a primary key on exactly these columns, in this order. */
    public Builder primaryKey(String... columns) {
      primaryKey = key("A primary key", columns);
      return this;
    }

    /**
     * Requires that no two rows agree in these columns. A primary key, a unique constraint or a
     * unique index of all rows meets this, if it is on these columns in any order, or some of them.
     */
    public Builder uniqueKey(String... columns) {
      uniqueKeys.add(key("A unique key", columns));
      return this;
    }

    private static List<String> key(String what, String... columns) {
      List<String> key = List.of(columns);
      if (key.isEmpty() || Set.copyOf(key).size() < key.size()) {
        throw new IllegalArgumentException(
            what + " needs one or more distinct columns, not " + key);
      }
      return key;
    }

    /**
     * Gives each field that declares no type the family that it has in an earlier table. A field
     * that this table lacks may still have any type.
     *
     * @throws IllegalArgumentException if the table's columns are unknown
     */
    public Builder reference(Table reference) {
      this.reference = withKnownColumns(reference);
      return this;
    }

    /** The contract. */
    public ExpectedSchema build() {
      List<ExpectedField> declared = List.copyOf(fields.values());
      return new ExpectedSchema(
          this, reference == null ? declared : Inference.typedLike(reference, declared));
    }
  }
}
