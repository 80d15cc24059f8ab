package io.schemadrift.expect;

import io.schemadrift.expect.fields.TypeDemand;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a contract asks of one field. It is immutable: each method that asks for more gives a copy.
 *
 * <pre>{@code
 * ExpectedField.required("total").ofExactType("numeric(12,2)").nullable(false)
 * }</pre>
 *
 * <p>A name matches exactly, or else in any letter case. A nested field is named by its path, such
 * as {@code address.zip} or {@code items.element.sku}. Where a column's own name reads like such a
 * path, it wins, and the nested field is {@code "address"."zip"}.
 */
public final class ExpectedField implements Serializable {
  private static final long serialVersionUID = 1;

  /** Whether a field has to be there. These three are all. */
  public enum Presence {
    /** It must be there, unless it is nested in an optional field that is absent. */
    REQUIRED,
    /** It may be absent, and is checked if it is there. */
    OPTIONAL,
    /** It must not be there, in any letter case. */
    FORBIDDEN
  }

  private final String name;
  private final Presence presence;
  private final List<FieldType> types;
  private final @Nullable DataType exactType;
  private final Nullability nullability;
  private final @Nullable List<String> labels;
  private final @Nullable Integer maxLength;

  private ExpectedField(
      String name,
      Presence presence,
      List<FieldType> types,
      @Nullable DataType exactType,
      Nullability nullability,
      @Nullable List<String> labels,
      @Nullable Integer maxLength) {
    this.name = Objects.requireNonNull(name, "name");
    this.presence = presence;
    this.types = types;
    this.exactType = exactType;
    this.nullability = nullability;
    this.labels = labels;
    this.maxLength = maxLength;
    if ((labels != null || maxLength != null)
        && !types.isEmpty()
        && !types.contains(FieldType.STRING)) {
      throw new IllegalArgumentException(
          "The field " + name + " is " + types.get(0) + ", so it can have no labels or length");
    }
    if (!types.isEmpty() && exactType != null) {
      throw new IllegalArgumentException(
          "The field " + name + " has both a type and an exact type: choose one");
    }
    if (presence == Presence.FORBIDDEN && (hasType() || nullability != Nullability.UNKNOWN)) {
      throw new IllegalArgumentException(
          "The field " + name + " is forbidden, so it can have no type or nullability");
    }
  }

  /** A field that must be there. */
  public static ExpectedField required(String name) {
    return of(name, Presence.REQUIRED);
  }

  /** A field that may be absent. */
  public static ExpectedField optional(String name) {
    return of(name, Presence.OPTIONAL);
  }

  /** A field that must not be there. */
  public static ExpectedField forbidden(String name) {
    return of(name, Presence.FORBIDDEN);
  }

  private static ExpectedField of(String name, Presence presence) {
    return new ExpectedField(name, presence, List.of(), null, Nullability.UNKNOWN, null, null);
  }

  /** This field with any type of a family. */
  public ExpectedField ofType(FieldType type) {
    return ofAnyType(Objects.requireNonNull(type, "type"));
  }

  /**
   * This field with a type of any of these families. If it may be JSON or a map and is one, the
   * fields that are declared inside it are not looked for.
   */
  public ExpectedField ofAnyType(FieldType first, FieldType... others) {
    List<FieldType> families =
        Stream.concat(Stream.of(first), Stream.of(others)).distinct().toList();
    return new ExpectedField(
        name, presence, List.copyOf(families), exactType, nullability, labels, maxLength);
  }

  /**
   * This field with one SQL type, such as {@code varchar(20)}. Types are compared by the values
   * that they hold, so {@code int} matches {@code INTEGER} on every engine.
   */
  public ExpectedField ofExactType(String spelling) {
    return new ExpectedField(
        name, presence, types, DataType.parse(spelling), nullability, labels, maxLength);
  }

  /** This field, which must allow null or must refuse it. */
  public ExpectedField nullable(boolean nullable) {
    return new ExpectedField(
        name,
        presence,
        types,
        exactType,
        nullable ? Nullability.NULLABLE : Nullability.REQUIRED,
        labels,
        maxLength);
  }

  /**
   * This field as an enum with exactly these labels, in any order. Together with {@code
   * ofType(FieldType.STRING)}, plain text passes too.
   */
  public ExpectedField withLabels(List<String> labels) {
    if (labels.isEmpty() || Set.copyOf(labels).size() < labels.size()) {
      throw new IllegalArgumentException(
          "The field " + name + " needs one or more distinct labels, not " + labels);
    }
    return new ExpectedField(
        name, presence, types, exactType, nullability, List.copyOf(labels), maxLength);
  }

  /** This field as text that is declared with exactly this length, as {@code varchar(20)} is. */
  public ExpectedField withMaxLength(int maxLength) {
    if (maxLength < 0) {
      throw new IllegalArgumentException("The field " + name + " has a negative length");
    }
    return new ExpectedField(name, presence, types, exactType, nullability, labels, maxLength);
  }

  /** The name or path, as declared. */
  public String name() {
    return name;
  }

  /** Whether it has to be there. */
  public Presence presence() {
    return presence;
  }

  /** The family that it asks for, or the first if any of several will do. */
  public Optional<FieldType> type() {
    return types.stream().findFirst();
  }

  /** The families of which it asks for one. Empty if it asks for none. */
  public List<FieldType> types() {
    return types;
  }

  /** The exact type that it asks for. */
  public Optional<DataType> exactType() {
    return Optional.ofNullable(exactType);
  }

  /** The nullability that it asks for, which is unknown if either will do. */
  public Nullability nullability() {
    return nullability;
  }

  /** The labels that it asks of an enum. Empty if it asks for none. */
  public List<String> labels() {
    return labels == null ? List.of() : labels;
  }

  /** The length that it asks of text. */
  public OptionalInt maxLength() {
    return maxLength == null ? OptionalInt.empty() : OptionalInt.of(maxLength);
  }

  private boolean hasType() {
    return !types.isEmpty() || exactType != null || labels != null || maxLength != null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExpectedField that
        && name.equals(that.name)
        && presence == that.presence
        && types.equals(that.types)
        && Objects.equals(exactType, that.exactType)
        && nullability == that.nullability
        && Objects.equals(labels, that.labels)
        && Objects.equals(maxLength, that.maxLength);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, presence.name(), new TypeDemand(this).toString(), nullability.name());
  }

  /** The field in words, such as {@code total Fractional not null (optional)}. */
  @Override
  public String toString() {
    return name
        + (hasType() ? " " + new TypeDemand(this) : "")
        + (nullability == Nullability.UNKNOWN ? "" : " " + Wording.of(nullability))
        + switch (presence) {
          case REQUIRED -> "";
          case OPTIONAL -> " (optional)";
          case FORBIDDEN -> " (forbidden)";
        };
  }
}
