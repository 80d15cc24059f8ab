package io.schemadrift.diff.order;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.compare.OldNames;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Sorts changes by their {@link Phase}, and pulls each one's prerequisites before it. It reads only
 * what a diff file keeps, so a diff that was read back has the same order.
 */
public final class DependencyOrder {
  /** A split can close a new cycle one view further up. After so many, all are split at once. */
  private static final int CAREFUL_ROUNDS = 8;

  private DependencyOrder() {}

  public static List<Change> of(List<Change> changes) {
    List<Change> steps = changes.stream().map(new OldNames(changes)::addTo).toList();
    Splits splits = new Splits(steps);
    for (int round = 1; ; round++) {
      steps = steps.stream().sorted(Comparator.comparing(Phase::of)).toList();
      List<List<Change>> groups = Dependencies.among(steps, splits).groups();
      List<List<Change>> cycles = groups.stream().filter(group -> group.size() > 1).toList();
      Optional<List<Change>> split = splits.open(cycles, steps, round > CAREFUL_ROUNDS);
      if (split.isEmpty()) {
        return groups.stream().flatMap(List::stream).toList();
      }
      steps = split.get();
    }
  }
}
