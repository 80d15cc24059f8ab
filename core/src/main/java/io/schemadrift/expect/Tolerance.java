package io.schemadrift.expect;

/**
 * A limit of the schema that the entities do not declare, and that the program keeps by other
 * means. {@link SnapshotAssert#supports} can be told to let it pass. Later releases may add more.
 */
public enum Tolerance {
  /**
   * Text is shorter, or a number or a time has fewer digits, as {@code varchar(100)} where the
   * entity has {@code varchar(255)}, or {@code integer} where it has {@code bigint}. An enum's
   * labels must still fit.
   */
  SMALLER_SIZES,
  /** A column refuses null, though the entity allows it. */
  NOT_NULL,
  /**
   * Only one side of a timestamp has a time zone, which does no harm where everything is in UTC.
   */
  TIME_ZONES
}
