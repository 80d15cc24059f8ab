package io.schemadrift.expect.fields;

import io.schemadrift.diff.rename.NameLikeness;
import io.schemadrift.expect.ExpectedField;
import io.schemadrift.model.names.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Guesses what the missing fields of one table are called now. */
final class LikelyName {
  private static final double LEAST_LIKENESS = 0.5;
  private static final double FORMER_NAME = 2;

  private record Guess(TableField field, double likeness) {}

  private final NameIndex candidates;

  LikelyName(List<TableField> candidates) {
    this.candidates = new NameIndex(candidates);
  }

  /**
   * The candidate most like the field. Of two equals, the first of a fitting type.
   *
   * @param place where the field stands among the missing ones, from 0 to 1
   */
  Optional<TableField> of(ExpectedField missing, double place) {
    return candidates.worthComparing(missing.name(), place).stream()
        .map(candidate -> new Guess(candidate, likeness(missing.name(), candidate)))
        .filter(guess -> guess.likeness() >= LEAST_LIKENESS)
        .max(
            Comparator.comparingDouble(Guess::likeness)
                .thenComparing(
                    guess -> new TypeDemand(missing).accepts(guess.field().column().type())))
        .map(Guess::field);
  }

  private static double likeness(String path, TableField candidate) {
    int lastDot = path.lastIndexOf('.');
    String name = path.substring(lastDot + 1);
    TableField parent = candidate.parent();
    String place = parent == null ? "" : parent.path() + ".";
    if (!same(place, path.substring(0, lastDot + 1))) {
      // It may have moved into a struct or out of one, or its own name may hold a dot.
      return same(name, candidate.column().name())
          ? LEAST_LIKENESS
          : parent == null ? NameLikeness.between(path, candidate.path()) : 0;
    }
    return candidate.column().formerNames().stream().anyMatch(former -> same(former, name))
        ? FORMER_NAME
        : NameLikeness.between(name, candidate.column().name());
  }

  private static boolean same(String one, String other) {
    return Names.fold(one).equals(Names.fold(other));
  }
}
