package io.schemadrift.model;

import java.util.Locale;

/**
 * Something that only some engines have, and that decides what statements do. A table, a column, a
 * constraint or an index holds its facts as text, and one that is only present or absent is {@link
 * #YES}. The table says which facts its source {@linkplain Table#knows looked for}: any other is
 * unknown, and is not compared. Later releases may add more.
 */
public enum Fact {
  /** Of a table: the tables that it inherits from, each with its schema, as a SQL list. */
  PARENTS(Role.TABLE_OPTION),
  /**
   * Of a table: what names a row to a subscriber, unless the primary key does. It is {@code full},
   * {@code nothing}, or {@code using index} and a list of columns.
   */
  REPLICA_IDENTITY(Role.TABLE_OPTION),
  /**
   * Of a table: it refuses a value of another type than its column's, on an engine that need not.
   */
  STRICT(Role.TABLE_OPTION),
  /** Of a table: its rows have no {@code rowid}, on an engine where others do. */
  WITHOUT_ROWID(Role.TABLE_OPTION),
  /** Of a table: it keeps its past rows for {@code FOR SYSTEM_TIME}. */
  SYSTEM_VERSIONING(Role.TABLE_OPTION),
  /** Of a virtual table: the module that serves it, with the settings that it was given. */
  MODULE(Role.TABLE_OPTION),
  /**
   * Of a table: policies decide which rows a role gets. It is {@code enabled}, {@code forced} if it
   * binds the owner too, or {@code forced once enabled}.
   */
  ROW_SECURITY(Role.TABLE_OPTION),
  /** Of a table: its updates or deletes are published, so they need a replica identity. */
  PUBLISHED(Role.CONTEXT),
  /** Of a table: statements may spell its name in any letter case. See {@link #ASCII}. */
  NAME_IGNORES_CASE(Role.CONTEXT),
  /** Of a table: statements may spell its columns' names in any letter case. See {@link #ASCII}. */
  COLUMNS_IGNORE_CASE(Role.CONTEXT),
  /** Of a view: it refuses rows that it would not show. It is {@code local} or {@code cascaded}. */
  CHECK_OPTION(Role.DEFINITION),
  /** Of a view: how it guards its tables, such as {@code invoker} or {@code barrier}. */
  VIEW_SECURITY(Role.DEFINITION),
  /** Of a view: it takes inserts, updates or deletes, by itself or {@link #BY_TRIGGER}. */
  TAKES_WRITES(Role.CONTEXT),
  /** Of a view: the error with which a query of it fails. */
  VIEW_ERROR(Role.CONTEXT),
  /** Of a nullable column: not even null is its default, so every insert must name it. */
  NO_DEFAULT(Role.DEFINITION),
  /** Of a required column with no default: the SQL value that it gets all the same. */
  IMPLICIT_DEFAULT(Role.CONTEXT),
  /** Of a column: a null that is written to it is replaced by its default or its counter. */
  DEFAULT_ON_NULL(Role.DEFINITION),
  /** Of a nullable column: only older rows can hold null, as under {@code NOT NULL NOT VALID}. */
  NEW_NULLS_REFUSED(Role.DEFINITION),
  /** Of an identity or serial column: its counter's step, unless that is 1. */
  COUNTER_STEP(Role.DEFINITION),
  /** Of an identity or serial column: its counter's least value, unless that is the usual one. */
  COUNTER_MINIMUM(Role.DEFINITION),
  /**
   * Of an identity or serial column: its counter's greatest value, unless that is the usual one.
   */
  COUNTER_MAXIMUM(Role.DEFINITION),
  /** Of an identity or serial column: its counter starts again when it runs out. */
  COUNTER_CYCLES(Role.DEFINITION),
  /**
   * Of a table: data stays as it was written, and is read with a later schema, as in Avro, unless
   * it is {@link #SELF_DESCRIBING}.
   */
  NEVER_CONVERTS_DATA(Role.CONTEXT),
  /** Of a table: the logical types that its source ignored, and why, as a warning's message. */
  IGNORED_LOGICAL_TYPES(Role.CONTEXT),
  /** Of a table: the references that its source did not follow, as a warning's message. */
  SKIPPED_REFERENCES(Role.CONTEXT),
  /** Of a folder's table: how its files differ from each other, as a warning's message. */
  DISAGREEING_FILES(Role.CONTEXT),
  /** Of a folder's table: the files that could not be read, and why, as a warning's message. */
  UNREADABLE_FILES(Role.CONTEXT),
  /** Of a folder's table: what it holds that is no part of the table, as a warning's message. */
  SKIPPED_FILES(Role.CONTEXT),
  /** Of a table: many loads take its columns by position, as those of a CSV file. */
  LOADED_BY_POSITION(Role.CONTEXT),
  /**
   * Of a JSON key: how many sampled objects had it, how many could have, and in how many rows, as
   * in {@code 12/980/1000}. The order of such keys means nothing.
   */
  KEY_COUNT(Role.CONTEXT),
  /** Of a check: it is kept with a column, as Delta's invariants are. */
  INVARIANT(Role.CONTEXT),
  /** Of a table: of its checks only the {@linkplain #INVARIANT invariants} were read. */
  ONLY_INVARIANTS_READ(Role.CONTEXT),
  /** Of a constraint or an index: further SQL clauses, such as a full-text parser. */
  KEY_CLAUSES(Role.DEFINITION),
  /** Of a constraint or an index: its comment. */
  KEY_COMMENT(Role.CONTEXT),
  /** Of an index: some queries fail without it, as a full-text search does on MySQL. */
  NEEDED_BY_QUERIES(Role.CONTEXT),
  /**
   * Of a column: its type's spelling by a plain reading of JDBC's metadata, where that is another.
   * The first release stored that reading, so this fact and the next two keep its files comparable.
   * Of a table: the name of its {@link Table.Kind} by that reading, where that is another.
   */
  DRIVER_TYPE(Role.CONTEXT),
  /**
   * Of a column whose default or generation that reading gets wrong: the default that it gives, or
   * {@code NULL} for none.
   */
  DRIVER_DEFAULT(Role.CONTEXT),
  /**
   * Of a constraint: that reading says that there is no such key. Of a table: it says that there is
   * no comment.
   */
  DRIVER_OMITS(Role.CONTEXT);

  /** What the differ makes of a fact. Later releases may add more. */
  public enum Role {
    /** Another value is a {@code table_option_changed}. */
    TABLE_OPTION,
    /** Another value is a change of the view, column or key that holds it. */
    DEFINITION,
    /** It follows from other things or from the engine, and tells what their changes do. */
    CONTEXT
  }

  /** The value of a fact that is only present or absent. */
  public static final String YES = "yes";

  /** The value for an engine that ignores the letter case of A to Z, and of no other letter. */
  public static final String ASCII = "ascii";

  /** The value of {@link #TAKES_WRITES} where a trigger or a rule carries the writes out. */
  public static final String BY_TRIGGER = "by trigger";

  /**
   * The value of {@link #NEVER_CONVERTS_DATA} where each file is read by its own schema, as in
   * Parquet. The profiles of such a table are estimated from the bounds that its files note.
   */
  public static final String SELF_DESCRIBING = "self-describing";

  private final Role role;

  Fact(Role role) {
    this.role = role;
  }

  /** What the differ makes of it. */
  public Role role() {
    return role;
  }

  /** The fact in lower-case words, such as {@code replica identity}. */
  public String displayName() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
