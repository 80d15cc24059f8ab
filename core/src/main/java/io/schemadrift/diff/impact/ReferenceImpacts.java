package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.KeyEquivalence;
import io.schemadrift.diff.rules.KeyMarks;
import io.schemadrift.diff.rules.Keys;
import io.schemadrift.diff.rules.Lookup;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Constraint.Action;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whom a foreign key breaks that came or went, or that was made again with other actions. */
final class ReferenceImpacts {
  private static final Verdict STILL_HELD =
      safe("another foreign key still holds the same references");

  private final KeyEquivalence keys;
  private final Lookup<Constraint, Constraint> earlier;
  private final Lookup<Constraint, Constraint> later;

  ReferenceImpacts(TablePair pair, KeyEquivalence keys) {
    this.keys = keys;
    KeyMarks was = keys.earlier();
    KeyMarks is = keys.later();
    earlier = new Lookup<>(enforced(pair.before()), was::ofColumns, is::ofColumns);
    later = new Lookup<>(enforced(pair.after()), is::ofColumns, was::ofColumns);
  }

  Judgement added(Constraint key) {
    List<Constraint> forerunners =
        earlier.candidates(key).filter(old -> keys.sameSubject(old, key)).toList();
    if (forerunners.isEmpty()) {
      String reason = "rows that refer to nothing are refused, and " + onDelete(key);
      return new Judgement(KeyImpacts.LIMITS_ONLY_WRITES, risky(reason));
    }
    return forerunners.stream().anyMatch(old -> keys.sameConstraint(old, key))
        ? KeyImpacts.NOTHING_NEW_REFUSED
        : new Judgement(KeyImpacts.LIMITS_ONLY_WRITES, altered(forerunners.get(0), key));
  }

  Judgement removed(Constraint key) {
    List<Constraint> heirs =
        later.candidates(key).filter(heir -> keys.sameSubject(key, heir)).toList();
    if (heirs.isEmpty()) {
      boolean acted = key.onDelete().filter(action -> !refuses(action)).isPresent();
      return new Judgement(
          risky("rows can now refer to nothing"),
          risky(
              "bad references are accepted, and "
                  + (acted
                      ? "deleting a referenced row no longer touches the rows here"
                      : "a referenced row can be deleted")));
    }
    return heirs.stream().anyMatch(heir -> keys.sameConstraint(key, heir))
        ? Judgement.both(STILL_HELD)
        : new Judgement(STILL_HELD, altered(key, heirs.get(0)));
  }

  private static List<Constraint> enforced(Table table) {
    return table.constraints().stream()
        .filter(key -> key.kind() == Constraint.Kind.FOREIGN_KEY && Keys.isEnforced(key))
        .toList();
  }

  private Verdict altered(Constraint before, Constraint after) {
    List<String> effects = new ArrayList<>();
    if (!keys.sameAction(before.onDelete(), after.onDelete())) {
      effects.add("deleting a referenced row now " + effect(after.onDelete(), "deletes"));
    }
    if (!keys.sameAction(before.onUpdate(), after.onUpdate())) {
      effects.add("changing a referenced key now " + effect(after.onUpdate(), "updates"));
    }
    return risky(
        effects.isEmpty()
            ? "references are now checked on other terms"
            : String.join(", and ", effects));
  }

  private static String onDelete(Constraint key) {
    return "deleting a referenced row " + effect(key.onDelete(), "deletes");
  }

  private static String effect(Optional<Action> action, String cascade) {
    if (action.isEmpty()) {
      return "may be refused, or change the rows that refer to it";
    }
    return switch (action.get()) {
      case NO_ACTION -> "is refused if rows still refer to it afterwards";
      case RESTRICT -> "is refused while rows refer to it";
      case CASCADE -> cascade + " the child rows that refer to it too";
      case SET_NULL -> "sets the references to it to null";
      case SET_DEFAULT -> "sets the references to it to their default";
    };
  }

  private static boolean refuses(Action action) {
    return action == Action.NO_ACTION || action == Action.RESTRICT;
  }
}
