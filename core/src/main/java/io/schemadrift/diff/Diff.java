package io.schemadrift.diff;

import io.schemadrift.diff.order.DependencyOrder;
import io.schemadrift.model.Warning;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that changed between two snapshots, and what else their reader should know. */
public final class Diff implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Change> changes;
  private final List<Warning> warnings;

  private Diff(List<Change> changes, List<Warning> warnings) {
    this.changes = List.copyOf(changes);
    this.warnings = List.copyOf(warnings);
  }

  /** A diff of these changes and warnings, in this order, for code that filters or stores diffs. */
  public static Diff of(List<Change> changes, List<Warning> warnings) {
    return new Diff(changes, warnings);
  }

  /** The changes, in a stable order: schemas first, then table by table. */
  public List<Change> changes() {
    return changes;
  }

  /**
   * The changes in an order in which statements can make them: a thing is made before what uses it,
   * is dropped or retyped after what used it, and takes a name after that name is free. The rename
   * of a table or column comes before its other changes, so each change's names hold at its turn.
   *
   * <p>Where changes wait for each other, one is split into steps, which have its impacts:
   *
   * <ul>
   *   <li>a created or dropped table has its foreign keys added or removed apart;
   *   <li>a changed view, trigger or policy is dropped, and later created as it is now;
   *   <li>a name is freed by a rename to a temporary one.
   * </ul>
   *
   * <p>A cycle that no split opens, such as a new table whose default calls a new function that
   * reads it, stays together, with objects before tables. The order is worked out on each call.
   */
  public List<Change> inDependencyOrder() {
    return DependencyOrder.of(changes);
  }

  /** What is no change, but limits what the diff can tell. */
  public List<Warning> warnings() {
    return warnings;
  }

  /** Whether nothing changed. There may still be warnings. */
  public boolean isEmpty() {
    return changes.isEmpty();
  }

  /** The worst impact on that audience of the changes that are not waived. With none it is safe. */
  public Impact impactOn(Audience audience) {
    return changes.stream()
        .filter(change -> change.waiver().isEmpty())
        .map(change -> change.impactOn(audience))
        .reduce(Impact.SAFE, Impact::orWorse);
  }

  /** The worse of its impacts on readers and on writers. */
  public Impact impact() {
    return impactOn(Audience.READERS).orWorse(impactOn(Audience.WRITERS));
  }

  /** Whether there was no table to compare, so that being empty proves nothing. */
  public boolean comparedNothing() {
    return warnings.stream().anyMatch(w -> w.code().equals(Warning.NOTHING_COMPARED));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Diff that
        && changes.equals(that.changes)
        && warnings.equals(that.warnings);
  }

  @Override
  public int hashCode() {
    return Objects.hash(changes, warnings);
  }

  /** One line for each change and warning, for debugging. The reports are for people. */
  @Override
  public String toString() {
    return Stream.concat(
            isEmpty() ? Stream.of("no changes") : changes.stream().map(Change::toString),
            warnings.stream().map(warning -> "warning: " + warning))
        .collect(Collectors.joining("\n"));
  }
}
