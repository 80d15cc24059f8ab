package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.impact.Judgement;
import io.schemadrift.diff.impact.OptionImpacts;
import io.schemadrift.diff.impact.TableImpacts;
import io.schemadrift.diff.impact.ViewImpacts;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.match.TablePair.Link;
import io.schemadrift.diff.rules.PairChecks;
import io.schemadrift.diff.sql.Renames;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Lists the changes of one matched table. */
final class TableComparison {
  private final TablePair pair;
  private final Table before;
  private final Table after;
  private final Renames renames;
  private final boolean compareNames;
  private final List<Change> changes = new ArrayList<>();

  TableComparison(TablePair pair, Renames renames, boolean compareNames) {
    this.compareNames = compareNames;
    this.pair = pair;
    this.before = pair.before();
    this.after = pair.after();
    this.renames = renames;
  }

  List<Change> changes() {
    if (pair.link() == Link.RENAMED) {
      add(pair.grounds().addTo(change(ChangeType.TABLE_RENAMED)), TableImpacts.renamed(pair));
    }
    SqlEquivalence sql = new SqlEquivalence(pair, renames);
    PairChecks checks = new PairChecks(pair);
    List<Change> ofColumns = new ColumnComparison(pair, sql, checks).changes();
    if (kindChanged()) {
      changes.add(
          TableImpacts.kindChanged(before, after, ofColumns)
              .of(change(ChangeType.TABLE_KIND_CHANGED)));
      return changes;
    }
    pair.recreation()
        .ofTable()
        .ifPresent(
            grounds ->
                add(grounds.addTo(change(ChangeType.TABLE_RECREATED)), TableImpacts.RECREATED));
    boolean sameDialect = pair.strictness().sameDialect();
    if (sameDialect && differ(before.partitioning(), after.partitioning(), sql::sameExpression)) {
      add(change(ChangeType.TABLE_PARTITIONING_CHANGED), TableImpacts.REPARTITIONED);
    }
    if (sameDialect && before.kind() == after.kind()) {
      boolean otherQuery = differ(before.viewDefinition(), after.viewDefinition(), sql::sameQuery);
      add(ChangeType.VIEW_DEFINITION_CHANGED, ViewImpacts.redefined(pair, otherQuery));
      add(ChangeType.VIEW_BROKEN, ViewImpacts.broken(pair));
      add(ChangeType.TABLE_OPTION_CHANGED, OptionImpacts.of(pair, renames));
    }
    if (DefinitionComparison.commentsDiffer(before.comment(), after.comment())) {
      add(change(ChangeType.COMMENT_CHANGED), TableImpacts.COMMENT);
    }
    changes.addAll(ofColumns);
    changes.addAll(new KeyComparison(pair, renames, sql, checks, compareNames).changes());
    return changes;
  }

  private boolean kindChanged() {
    if (before.kind() == after.kind() || pair.link() == Link.CALLERS_CHOICE) {
      return false;
    }
    return pair.strictness().sameDialect() || (statesKind(before) && statesKind(after));
  }

  /** A declared table is of kind TABLE unless it is told otherwise, so that says nothing. */
  private static boolean statesKind(Table table) {
    return table.engine().isPresent() || table.kind() != Table.Kind.TABLE;
  }

  private static boolean differ(
      Observed<String> before, Observed<String> after, BiPredicate<String, String> same) {
    if (!before.isKnown() || !after.isKnown() || (before.isNone() && after.isNone())) {
      return false;
    }
    return before.isNone()
        || after.isNone()
        || !same.test(before.value().orElseThrow(), after.value().orElseThrow());
  }

  private Change.Builder change(ChangeType type) {
    return Change.builder(type, after.name()).tables(before, after);
  }

  private void add(ChangeType type, Optional<Judgement> judgement) {
    judgement.ifPresent(found -> add(change(type), found));
  }

  private void add(Change.Builder change, Judgement judgement) {
    changes.add(judgement.in(pair).of(change));
  }
}
