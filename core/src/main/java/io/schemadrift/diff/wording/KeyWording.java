package io.schemadrift.diff.wording;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
import java.util.Optional;

/** Says how the name or the comment of a constraint or an index changed. */
final class KeyWording {
  private KeyWording() {}

  static String renamed(Change change) {
    return "%s renamed to %s"
        .formatted(
            label(change.constraintBefore(), change.indexBefore()),
            name(change.constraint(), change.index()).orElse("another name"));
  }

  static String commented(Change change) {
    return "%s changed comment from %s to %s"
        .formatted(
            label(change.constraint(), change.index()),
            comment(change.constraintBefore(), change.indexBefore()),
            comment(change.constraint(), change.index()));
  }

  private static String label(Optional<Constraint> constraint, Optional<Index> index) {
    return (index.isPresent() ? "index" : "constraint")
        + name(constraint, index).map(name -> " " + name).orElse("");
  }

  private static Optional<String> name(Optional<Constraint> constraint, Optional<Index> index) {
    return constraint.flatMap(Constraint::name).or(() -> index.flatMap(Index::name));
  }

  private static String comment(Optional<Constraint> constraint, Optional<Index> index) {
    Optional<String> text =
        constraint
            .map(Constraint::facts)
            .or(() -> index.map(Index::facts))
            .map(facts -> facts.get(Fact.KEY_COMMENT));
    return ChangeWording.quoted(Observed.of(text.orElse(null)));
  }
}
