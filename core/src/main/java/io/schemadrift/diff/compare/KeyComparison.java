package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.impact.Judgement;
import io.schemadrift.diff.impact.KeyImpacts;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.KeyEquivalence;
import io.schemadrift.diff.rules.KeyMarks;
import io.schemadrift.diff.rules.Keys;
import io.schemadrift.diff.rules.Lookup;
import io.schemadrift.diff.rules.PairChecks;
import io.schemadrift.diff.sql.Renames;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists the constraints and indexes that one table lost or gained, by what they are. */
final class KeyComparison {
  private final TablePair pair;
  private final Renames renames;
  private final KeyEquivalence keys;
  private final KeyLabels labels;
  private final PairChecks checks;
  private final boolean sameDialect;
  private final List<Change> changes = new ArrayList<>();

  KeyComparison(
      TablePair pair,
      Renames renames,
      SqlEquivalence sql,
      PairChecks checks,
      boolean compareNames) {
    this.checks = checks;
    this.pair = pair;
    this.renames = renames;
    this.keys = new KeyEquivalence(pair, renames, sql);
    labels = new KeyLabels(pair, keys, compareNames);
    this.sameDialect = pair.strictness().sameDialect();
  }

  List<Change> changes() {
    Table before = pair.before();
    Table after = pair.after();
    if (renames.isEmpty()
        && before.constraints().equals(after.constraints())
        && before.indexes().equals(after.indexes())) {
      return List.of();
    }
    List<Constraint> lostConstraints = comparedConstraints(before);
    List<Constraint> newConstraints = comparedConstraints(after);
    List<Index> lostIndexes = comparedIndexes(before);
    List<Index> newIndexes = comparedIndexes(after);
    changes.addAll(labels.ofConstraints(lostConstraints, newConstraints));
    changes.addAll(labels.ofIndexes(lostIndexes, newIndexes));
    KeyMarks was = keys.earlier();
    KeyMarks is = keys.later();
    Lookup.cancel(
        lostConstraints,
        was::ofColumns,
        newIndexes,
        is::ofIndex,
        (key, index) -> isUnique(key) && keys.sameIndex(Keys.asIndex(key), index));
    Lookup.cancel(
        lostIndexes,
        was::ofIndex,
        newConstraints,
        is::ofConstraint,
        (index, key) -> isUnique(key) && keys.sameIndex(index, Keys.asIndex(key)));
    Lookup.cancel(lostIndexes, was::ofIndex, impliedIndexes(after), is::ofIndex, keys::sameIndex);
    Lookup.cancel(impliedIndexes(before), was::ofIndex, newIndexes, is::ofIndex, keys::sameIndex);

    KeyImpacts impacts = new KeyImpacts(pair, keys, checks, lostConstraints);
    for (Constraint lost : lostConstraints) {
      if (wouldHaveRead(after, lost)) {
        add(change(ChangeType.CONSTRAINT_REMOVED).constraint(lost), impacts.removed(lost));
      }
    }
    for (Constraint gained : newConstraints) {
      if (wouldHaveRead(before, gained)) {
        add(change(ChangeType.CONSTRAINT_ADDED).constraint(gained), impacts.added(gained));
      }
    }
    for (Index lost : after.knowsIndexes() ? lostIndexes : List.<Index>of()) {
      add(change(ChangeType.INDEX_REMOVED).index(lost), impacts.removed(lost));
    }
    for (Index gained : before.knowsIndexes() ? newIndexes : List.<Index>of()) {
      add(change(ChangeType.INDEX_ADDED).index(gained), impacts.added(gained));
    }
    return changes;
  }

  private static boolean wouldHaveRead(Table table, Constraint constraint) {
    return table.knowsConstraints(constraint.kind())
        && (constraint.facts().containsKey(Fact.INVARIANT)
            ? table.knows(Fact.INVARIANT)
            : !table.facts().containsKey(Fact.ONLY_INVARIANTS_READ));
  }

  private Change.Builder change(ChangeType type) {
    return pair.changeOfPart(type);
  }

  private void add(Change.Builder change, Judgement judgement) {
    changes.add(judgement.in(pair).of(change));
  }

  private List<Constraint> comparedConstraints(Table table) {
    List<Constraint> compared = new ArrayList<>(table.constraints());
    compared.removeIf(
        constraint ->
            constraint.expression().isPresent()
                ? !sameDialect
                    || (pair.ignoresAnyColumn()
                        && allIgnored(
                            SqlEquivalence.columnsIn(constraint.expression().get(), table)))
                : allIgnored(constraint.columns()));
    return compared;
  }

  private List<Index> comparedIndexes(Table table) {
    List<Index> compared = new ArrayList<>(table.indexes());
    compared.removeIf(
        index ->
            (!sameDialect && !isPortable(index))
                || (pair.ignoresAnyColumn()
                    && allIgnored(index.keys().stream().map(Index.Key::text).toList())));
    return compared;
  }

  /** The indexes that a table has without listing them. One outlives its foreign key. */
  private static List<Index> impliedIndexes(Table table) {
    List<Index> implied = new ArrayList<>();
    if (table.has(Table.Trait.INDEXED_FOREIGN_KEYS)) {
      Set<List<String>> indexed = startsOfKeys(table);
      for (Constraint key : table.constraints()) {
        if (key.kind() == Constraint.Kind.FOREIGN_KEY && !indexed.contains(key.columns())) {
          implied.add(Index.on(key.columns().toArray(String[]::new)));
        }
      }
    }
    return implied;
  }

  private static Set<List<String>> startsOfKeys(Table table) {
    return Stream.concat(
            table.constraints().stream().filter(Keys::isKey).map(Constraint::columns),
            table.indexes().stream()
                .filter(KeyComparison::isPortable)
                .map(index -> index.keys().stream().map(Index.Key::text).toList()))
        .flatMap(key -> IntStream.rangeClosed(0, key.size()).mapToObj(end -> key.subList(0, end)))
        .collect(Collectors.toSet());
  }

  private boolean allIgnored(List<String> columns) {
    return pair.ignoresAnyColumn()
        && !columns.isEmpty()
        && columns.stream().allMatch(pair::ignores);
  }

  private static boolean isPortable(Index index) {
    return index.predicate().isEmpty()
        && index.method().isEmpty()
        && index.keys().stream().noneMatch(Index.Key::isExpression);
  }

  private static boolean isUnique(Constraint constraint) {
    return constraint.kind() == Constraint.Kind.UNIQUE;
  }
}
