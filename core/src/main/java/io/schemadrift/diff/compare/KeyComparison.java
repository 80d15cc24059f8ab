package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.impact.Judgement;
import io.schemadrift.diff.impact.KeyImpacts;
import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.Renames;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Constraint.Action;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the constraints and indexes that one table lost or gained, by what they are. */
final class KeyComparison {
  private final TablePair pair;
  private final Renames renames;
  private final SqlEquivalence sql;
  private final boolean sameDialect;
  private final List<Change> changes = new ArrayList<>();

  KeyComparison(TablePair pair, Renames renames, SqlEquivalence sql) {
    this.pair = pair;
    this.renames = renames;
    this.sql = sql;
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
    Lists.cancel(lostConstraints, newConstraints, this::sameConstraint);
    Lists.cancel(lostIndexes, newIndexes, this::sameIndex);
    Lists.cancel(
        lostConstraints,
        newIndexes,
        (key, index) -> isUnique(key) && sameIndex(asIndex(key), index));
    Lists.cancel(
        lostIndexes,
        newConstraints,
        (index, key) -> isUnique(key) && sameIndex(index, asIndex(key)));

    Lists.cancel(lostIndexes, impliedIndexes(after), this::sameIndex);
    Lists.cancel(impliedIndexes(before), newIndexes, this::sameIndex);

    for (Constraint lost : lostConstraints) {
      if (after.knowsConstraints(lost.kind())) {
        add(change(ChangeType.CONSTRAINT_REMOVED).constraint(lost), KeyImpacts.removed(lost));
      }
    }
    for (Constraint gained : newConstraints) {
      if (before.knowsConstraints(gained.kind())) {
        add(change(ChangeType.CONSTRAINT_ADDED).constraint(gained), KeyImpacts.RULE_ADDED);
      }
    }
    for (Index lost : after.knowsIndexes() ? lostIndexes : List.<Index>of()) {
      add(change(ChangeType.INDEX_REMOVED).index(lost), KeyImpacts.removed(lost));
    }
    for (Index gained : before.knowsIndexes() ? newIndexes : List.<Index>of()) {
      add(change(ChangeType.INDEX_ADDED).index(gained), KeyImpacts.added(gained));
    }
    return changes;
  }

  private Change.Builder change(ChangeType type) {
    return Change.builder(type, pair.after().name());
  }

  private void add(Change.Builder change, Judgement judgement) {
    changes.add(judgement.in(pair.after()).of(change));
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
      for (Constraint key : table.constraints()) {
        if (key.kind() == Constraint.Kind.FOREIGN_KEY
            && !hasKeyStartingWith(table, key.columns())) {
          implied.add(Index.on(key.columns().toArray(String[]::new)));
        }
      }
    }
    return implied;
  }

  private static boolean hasKeyStartingWith(Table table, List<String> columns) {
    return Stream.concat(
            table.constraints().stream()
                .filter(key -> isUnique(key) || key.kind() == Constraint.Kind.PRIMARY_KEY)
                .map(Constraint::columns),
            table.indexes().stream()
                .filter(KeyComparison::isPortable)
                .map(index -> index.keys().stream().map(Index.Key::text).toList()))
        .anyMatch(key -> Collections.indexOfSubList(key, columns) == 0);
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

  private static Index asIndex(Constraint unique) {
    Index.Builder index = Index.builder().unique(true);
    unique.columns().forEach(index::column);
    unique.options().forEach(index::option);
    return index.build();
  }

  private boolean sameConstraint(Constraint before, Constraint after) {
    return before.kind() == after.kind()
        && pair.sameColumns(before.columns(), after.columns())
        && (before.kind() != Constraint.Kind.FOREIGN_KEY
            || renames.sameTarget(before, after, pair.strictness()))
        && sameAction(before.onDelete(), after.onDelete())
        && sameAction(before.onUpdate(), after.onUpdate())
        && sameSql(before.expression(), after.expression())
        && sameOptions(before.options(), after.options());
  }

  private boolean sameAction(Optional<Action> before, Optional<Action> after) {
    return before.isEmpty()
        || after.isEmpty()
        || before.equals(after)
        || (!sameDialect && refuses(before.get()) && refuses(after.get()));
  }

  /** Engines differ in which of the two a foreign key gets when it names none. */
  private static boolean refuses(Action action) {
    return action == Action.NO_ACTION || action == Action.RESTRICT;
  }

  private boolean sameIndex(Index before, Index after) {
    return before.isUnique() == after.isUnique()
        && Lists.pairwise(before.keys(), after.keys(), this::sameKey)
        && (!sameDialect || pair.sameColumns(before.includedColumns(), after.includedColumns()))
        && before.method().orElse("").equalsIgnoreCase(after.method().orElse(""))
        && sameSql(before.predicate(), after.predicate())
        && sameOptions(before.options(), after.options());
  }

  private boolean sameKey(Index.Key before, Index.Key after) {
    return before.isExpression() == after.isExpression()
        && before.isDescending() == after.isDescending()
        && (before.isExpression()
            ? sql.sameExpression(before.text(), after.text())
            : pair.sameColumn(before.text(), after.text()))
        && (!sameDialect || sameSql(before.options(), after.options()));
  }

  private boolean sameSql(Optional<String> before, Optional<String> after) {
    return before.isPresent() == after.isPresent()
        && (before.isEmpty() || sql.sameExpression(before.get(), after.orElseThrow()));
  }

  private boolean sameOptions(List<String> before, List<String> after) {
    return !sameDialect || Lists.pairwise(before, after, sql::sameExpression);
  }
}
