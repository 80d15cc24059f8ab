package io.schemadrift.follow.spi;

/** The kinds of thing that can keep a table or a column from changing. There may be more later. */
public enum Dependent {
  /** A view that reads it. */
  VIEW,
  /** An index on it. */
  INDEX,
  /** A primary or unique key on it. */
  KEY,
  /** A foreign key of its own table. */
  FOREIGN_KEY,
  /** A foreign key that refers to it. */
  REFERENCE,
  /** A check constraint. */
  CHECK,
  /** A column that is computed from it. */
  COMPUTED_COLUMN,
  /** A trigger or a policy. */
  TRIGGER,
  /** The partition key. */
  PARTITIONING
}
