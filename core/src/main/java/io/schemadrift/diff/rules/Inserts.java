package io.schemadrift.diff.rules;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.sql.DefaultValue;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import java.util.Optional;

/** What a column demands of an insert, and what it gets from one that leaves it out. */
public final class Inserts {
  private Inserts() {}

  /** The nullability that holds for new rows. */
  public static Nullability nullability(Column column) {
    return column.facts().containsKey(Fact.NEW_NULLS_REFUSED)
        ? Nullability.REQUIRED
        : column.nullability();
  }

  /** Whether the column or its domain refuses null. */
  public static boolean refusesNull(Column column) {
    return nullability(column) == Nullability.REQUIRED || Checks.refusesNull(column.type());
  }

  /** The default, be it declared or the engine's own choice. */
  public static Optional<DefaultValue> defaultOf(Column column) {
    String implicit = column.facts().get(Fact.IMPLICIT_DEFAULT);
    return DefaultValue.of(
        implicit == null ? column : column.toBuilder().defaultValue(implicit).build());
  }

  /** Whether it gets a value from an insert that leaves it out. */
  public static boolean fillsItself(Column column) {
    return defaultOf(column).isPresent()
        || column.generation().value().filter(Generation::suppliesValues).isPresent();
  }

  /** Whether an insert that leaves it out fails. */
  public static boolean mustName(Column column) {
    return !fillsItself(column)
        && (refusesNull(column) || column.facts().containsKey(Fact.NO_DEFAULT));
  }

  /** Whether an insert that leaves the changed column out worked, and may now be refused. */
  public static boolean nowDemandsAValue(Change change) {
    // The verdict on a new column or on a default is about just such inserts.
    Impact impact = change.impactOn(Audience.WRITERS);
    return (change.type() == ChangeType.COLUMN_ADDED && impact != Impact.SAFE)
        || (change.type() == ChangeType.COLUMN_DEFAULT_CHANGED && impact == Impact.BREAKING)
        || (change.type() == ChangeType.COLUMN_GENERATION_CHANGED
            && impact == Impact.BREAKING
            && change.columnAfter().filter(Inserts::fillsItself).isEmpty())
        || (change.columnAfter().filter(Inserts::mustName).isPresent()
            && change.columnBefore().filter(Inserts::mustName).isEmpty());
  }
}
