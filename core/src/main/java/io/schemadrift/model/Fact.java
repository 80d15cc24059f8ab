package io.schemadrift.model;

/**
 * Something that only some engines have, and that decides what statements do. A table, a column, a
 * constraint or an index holds its facts as text, and one that is only present or absent is {@link
 * #YES}. The table says which facts its source {@linkplain Table#knows looked for}: any other is
 * unknown, and is not compared. Later releases may add more.
 */
public enum Fact {
  /** Of a view: its clauses beside the query, such as a check option. */
  VIEW_OPTIONS(true),
  /** Of a view: it takes inserts, updates or deletes. */
  TAKES_WRITES(false),
  /** Of a table: statements may spell its name in any letter case. */
  NAME_IGNORES_CASE(false),
  /** Of a table: statements may spell its columns' names in any letter case. */
  COLUMNS_IGNORE_CASE(false),
  /** Of a table: data stays as it was written, and is read with a later schema, as in Avro. */
  NEVER_CONVERTS_DATA(false),
  /** Of a table: the logical types that its source ignored, and why, as a warning's message. */
  IGNORED_LOGICAL_TYPES(false),
  /** Of a check: it is kept with a column, as Delta's invariants are. */
  INVARIANT(false),
  /** Of a table: of its checks only the {@linkplain #INVARIANT invariants} were read. */
  ONLY_INVARIANTS_READ(false),
  /** Of a constraint or an index: further SQL clauses, such as a full-text parser. */
  KEY_CLAUSES(true),
  /** Of an index: some queries fail without it, as a full-text search does on MySQL. */
  NEEDED_BY_QUERIES(false);

  /** The value of a fact that is only present or absent. */
  public static final String YES = "yes";

  private final boolean drift;

  Fact(boolean drift) {
    this.drift = drift;
  }

  /** Whether it is a change when this fact differs. The others only inform verdicts. */
  public boolean isDrift() {
    return drift;
  }
}
