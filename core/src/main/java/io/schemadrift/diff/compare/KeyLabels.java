package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.impact.KeyImpacts;
import io.schemadrift.diff.impact.TableImpacts;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.KeyEquivalence;
import io.schemadrift.diff.rules.KeyMarks;
import io.schemadrift.diff.rules.Lookup;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Takes the constraints and indexes that stay out of two lists, and reports those that have another
 * comment or name.
 */
record KeyLabels(TablePair pair, KeyEquivalence keys, boolean compareNames) {
  List<Change> ofConstraints(List<Constraint> lost, List<Constraint> gained) {
    List<Change> changes = new ArrayList<>();
    for (Map.Entry<Constraint, Constraint> kept :
        cancel(lost, gained, keys::sameConstraint, KeyMarks::ofConstraint, Constraint::name)) {
      Constraint was = kept.getKey();
      Constraint is = kept.getValue();
      if (renamed(was.name(), is.name())) {
        changes.add(
            KeyImpacts.RENAMED_CONSTRAINT.of(
                change(ChangeType.CONSTRAINT_RENAMED).constraintBefore(was).constraint(is)));
      }
      if (pair.differsIn(Fact.KEY_COMMENT, was.facts(), is.facts())) {
        changes.add(
            TableImpacts.COMMENT.of(
                change(ChangeType.COMMENT_CHANGED).constraintBefore(was).constraint(is)));
      }
    }
    return changes;
  }

  List<Change> ofIndexes(List<Index> lost, List<Index> gained) {
    List<Change> changes = new ArrayList<>();
    for (Map.Entry<Index, Index> kept :
        cancel(lost, gained, keys::sameIndex, KeyMarks::ofIndex, Index::name)) {
      Index was = kept.getKey();
      Index is = kept.getValue();
      if (renamed(was.name(), is.name())) {
        changes.add(
            KeyImpacts.RENAMED_INDEX.of(
                change(ChangeType.INDEX_RENAMED).indexBefore(was).index(is)));
      }
      if (pair.differsIn(Fact.KEY_COMMENT, was.facts(), is.facts())) {
        changes.add(
            TableImpacts.COMMENT.of(change(ChangeType.COMMENT_CHANGED).indexBefore(was).index(is)));
      }
    }
    return changes;
  }

  /** Of two equal keys, each stays with its namesake. */
  private <K> List<Map.Entry<K, K>> cancel(
      List<K> lost,
      List<K> gained,
      BiPredicate<K, K> same,
      BiFunction<KeyMarks, K, List<Set<?>>> marks,
      Function<K, Optional<String>> name) {
    List<Map.Entry<K, K>> kept = new ArrayList<>();
    BiPredicate<K, K> keep = (was, is) -> same.test(was, is) && kept.add(Map.entry(was, is));
    Function<K, List<Set<?>>> earlier = key -> marks.apply(keys.earlier(), key);
    Function<K, List<Set<?>>> later = key -> marks.apply(keys.later(), key);
    Lookup.cancel(
        lost,
        byName(name, earlier),
        gained,
        byName(name, later),
        (was, is) -> name.apply(was).equals(name.apply(is)) && keep.test(was, is));
    Lookup.cancel(lost, earlier, gained, later, keep);
    return kept;
  }

  /** A name is mark enough, and saves the parsing of SQL that did not change. */
  private static <K> Function<K, List<Set<?>>> byName(
      Function<K, Optional<String>> name, Function<K, List<Set<?>>> unnamed) {
    return key ->
        name.apply(key).isPresent() ? List.of(Set.of(name.apply(key))) : unnamed.apply(key);
  }

  private boolean renamed(Optional<String> was, Optional<String> is) {
    return compareNames
        && pair.strictness().sameDialect()
        && was.isPresent()
        && is.isPresent()
        && !pair.strictness().sameName(was.get(), is.get());
  }

  private Change.Builder change(ChangeType type) {
    return pair.changeOfPart(type);
  }
}
