package io.schemadrift.follow.spi;

import io.schemadrift.follow.tables.Dependents;
import io.schemadrift.follow.tables.Edits;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of the target as the earlier steps of a plan leave it, and what depends on it. */
public final class TargetTable {
  private final Snapshot snapshot;
  private final TableName storedName;
  private final Table table;

  /**
   * A table.
   *
   * @param snapshot the target before the first step
   * @param storedName the table's name in that snapshot, if it is there
   * @param table the table, in which a renamed column has its old name as a former one
   */
  public TargetTable(Snapshot snapshot, TableName storedName, Table table) {
    this.snapshot = snapshot;
    this.storedName = storedName;
    this.table = table;
  }

  /** The whole target, before the plan's first step. */
  public Snapshot snapshot() {
    return snapshot;
  }

  /** The table. */
  public Table table() {
    return table;
  }

  /** The table's name. */
  public TableName name() {
    return table.name();
  }

  /** The table's name before the plan's first step. */
  public TableName storedName() {
    return storedName;
  }

  /** The same table of the target, as a further step leaves it. */
  public TargetTable changedTo(Table changed) {
    return new TargetTable(snapshot, storedName, changed);
  }

  /** The same table with another definition of one of its columns. */
  public TargetTable with(Column before, Column after) {
    return changedTo(Edits.replaceColumn(table, before, after));
  }

  /** Whether something of these kinds depends on a column, or with null on any part of it. */
  public boolean has(@Nullable Column column, Dependent... kinds) {
    return dependent(column, kinds).isPresent();
  }

  /**
   * Refuses a change if something of these kinds depends on a column, or with null on any part of
   * the table. Where SQL text leaves a doubt, it refuses.
   *
   * @throws RefusedException that names the thing
   */
  public void requireNo(@Nullable Column column, Dependent... kinds) {
    Optional<String> found = dependent(column, kinds);
    if (found.isPresent()) {
      throw new RefusedException(
          found.get() + " is in the way", "Drop that, follow again, and then restore it.");
    }
  }

  private Optional<String> dependent(@Nullable Column column, Dependent... kinds) {
    Dependents dependents = new Dependents(snapshot, storedName, table, column);
    return Stream.of(kinds).flatMap(dependents::of).findFirst();
  }
}
