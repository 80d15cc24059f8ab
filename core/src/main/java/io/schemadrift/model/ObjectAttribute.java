package io.schemadrift.model;

import java.util.Locale;

/**
 * A property of a {@link SchemaObject}, which holds it as a list of texts. One that is true or
 * false is {@code yes} or {@code no}. Later releases may add more.
 */
public enum ObjectAttribute {
  /** Which of its kind it is, such as {@code aggregate}, {@code enum} or {@code domain}. */
  FORM(Shape.WORD),
  /** Of a sequence or a domain: the type of its values. Of a range: the type of its bounds. */
  DATA_TYPE(Shape.WORD),
  /** Of a sequence: the value at which it starts, which is not its current value. */
  START(Shape.WORD),
  /** Of a sequence: its increment. */
  STEP(Shape.WORD),
  /** Of a sequence: its least value. */
  MINIMUM(Shape.WORD),
  /** Of a sequence: its greatest value. */
  MAXIMUM(Shape.WORD),
  /** Of a sequence: whether it starts again when it runs out. */
  CYCLES(Shape.WORD),
  /** Of a routine: the names of the parameters in its signature. */
  PARAMETER_NAMES(Shape.LIST),
  /** Of a routine: the SQL defaults of its last parameters. Of a domain: its SQL default. */
  DEFAULTS(Shape.LIST),
  /** Of a function: what it returns. */
  RESULT(Shape.WORD),
  /** Of a routine or a trigger: the language of its definition, if that is not SQL. */
  LANGUAGE(Shape.WORD),
  /** Of a routine: what it promises about its results, such as {@code immutable}. */
  VOLATILITY(Shape.WORD),
  /** Of a routine: whose privileges it runs with, {@code definer} or {@code invoker}. */
  SECURITY(Shape.WORD),
  /** Of a trigger: {@code before}, {@code after} or {@code instead of}. */
  TIMING(Shape.WORD),
  /** Of a trigger, a policy or a publication: its statements, such as {@code update of a}. */
  EVENTS(Shape.SET),
  /** Of a trigger: whether it fires for each {@code row} or each {@code statement}. */
  LEVEL(Shape.WORD),
  /** Of a trigger: {@code yes}, {@code no}, or when it fires, such as {@code replica}. */
  ENABLED(Shape.WORD),
  /** Of a trigger: its SQL condition. Of a policy: the condition on the rows that it shows. */
  CONDITION(Shape.TEXT),
  /** Of a policy: the SQL condition on the rows that are written. */
  WRITE_CONDITION(Shape.TEXT),
  /** Of a policy: the roles that it applies to. */
  ROLES(Shape.SET),
  /** Of an enum: its labels, as they are and in order. */
  LABELS(Shape.LIST),
  /** Of a composite type: each field's SQL name and type. */
  FIELDS(Shape.LIST),
  /** Of a domain: its SQL conditions. */
  CHECKS(Shape.SET),
  /** Of a domain: whether it refuses null. */
  REQUIRED(Shape.WORD),
  /** Of an extension: its version. */
  VERSION(Shape.WORD),
  /** Of a publication: each table's SQL name with its columns and filter, or {@code all tables}. */
  TABLES(Shape.SET),
  /** Of a grant: each privilege, such as {@code select} or {@code update (price)}. */
  PRIVILEGES(Shape.SET),
  /** Of the grant named {@link SchemaObject#OWNERSHIP}: the role that owns the thing. */
  OWNER(Shape.WORD),
  /** Further SQL clauses that decide what it does, such as {@code strict}. */
  OPTIONS(Shape.SET),
  /** Further SQL clauses that only decide how fast it is, such as {@code cache 20}. */
  TUNING(Shape.SET);

  /** What an attribute's values are like. */
  public enum Shape {
    /** At most one short value, which holds no secret. */
    WORD,
    /** At most one value, of any length. */
    TEXT,
    /** Values whose order counts. */
    LIST,
    /** Values in no order, which are kept sorted. */
    SET;

    /** Whether there can be several values. */
    public boolean isPlural() {
      return this == LIST || this == SET;
    }
  }

  private final Shape shape;

  ObjectAttribute(Shape shape) {
    this.shape = shape;
  }

  /** What its values are like. */
  public Shape shape() {
    return shape;
  }

  /** The name in files, such as {@code data_type}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
