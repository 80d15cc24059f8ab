package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.impact.ColumnImpacts;
import io.schemadrift.diff.impact.Judgement;
import io.schemadrift.diff.impact.TableImpacts;
import io.schemadrift.diff.match.ColumnTree;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Moves;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.diff.sql.ValueSources;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.diff.types.TypeShift;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Lists the changes of one table's columns and of the fields nested in them. */
final class ColumnComparison {
  private final TablePair tables;
  private final SqlEquivalence sql;
  private final List<Change> changes = new ArrayList<>();

  ColumnComparison(TablePair tables, SqlEquivalence sql) {
    this.tables = tables;
    this.sql = sql;
  }

  List<Change> changes() {
    tables
        .columns()
        .ifPresent(
            tree ->
                compare(
                    tree, List.of(), tables.before().columns(), tables.after().columns(), false));
    return changes;
  }

  private void compare(
      ColumnTree tree,
      List<String> parent,
      List<Column> allBefore,
      List<Column> allAfter,
      boolean areBranches) {
    Pairing<Column> pairing = tree.pairing();
    Positions was = new Positions(allBefore);
    Positions is = new Positions(allAfter);
    for (int index : pairing.removed()) {
      Column column = pairing.before().get(index);
      add(
          change(ChangeType.COLUMN_REMOVED, parent, column)
              .columns(column, null)
              .positions(was.of(column), null)
              .renameCandidates(pairing.candidatesOfBefore(index, Column::name)),
          ColumnImpacts.REMOVED);
    }
    BitSet moved =
        Moves.movedAmong(
            pairing.matches().stream()
                .filter(match -> recreation(tree, match).isEmpty())
                .mapToInt(Match::afterIndex)
                .toArray());
    for (int index = 0; index < pairing.after().size(); index++) {
      Column column = pairing.after().get(index);
      Match<Column> match = pairing.ofAfter(index);
      if (match == null) {
        add(
            change(ChangeType.COLUMN_ADDED, parent, column)
                .columns(null, column)
                .positions(null, is.of(column))
                .renameCandidates(pairing.candidatesOfAfter(index, Column::name)),
            areBranches ? ColumnImpacts.BRANCH_ADDED : ColumnImpacts.added(column));
        continue;
      }
      Optional<Match.Grounds> recreation = recreation(tree, match);
      if (recreation.isPresent()) {
        add(
            recreation
                .get()
                .addTo(change(ChangeType.COLUMN_RECREATED, parent, match))
                .positions(was.of(match.before()), is.of(column)),
            ColumnImpacts.RECREATED);
      } else if (!tables.strictness().sameName(match.before().name(), column.name())) {
        add(
            match.grounds().addTo(change(ChangeType.COLUMN_RENAMED, parent, match)),
            ColumnImpacts.RENAMED);
      }
      compareDefinitions(match, parent, tree.areFields());
      if (moved.get(index)) {
        add(
            change(ChangeType.COLUMN_MOVED, parent, match)
                .positions(was.of(match.before()), is.of(column)),
            ColumnImpacts.MOVED);
      }
      ColumnTree nested = tree.nested().get(index);
      if (nested != null) {
        compare(
            nested,
            path(parent, column),
            match.before().type().members(),
            column.type().members(),
            column.type().kind() == DataType.Kind.UNION);
      }
    }
  }

  private Optional<Match.Grounds> recreation(ColumnTree tree, Match<Column> match) {
    return tree.isRecreated(match)
        ? Optional.of(Match.Grounds.OTHER_IDENTITY)
        : tables.recreation().ofColumn(match);
  }

  private void compareDefinitions(Match<Column> match, List<String> parent, boolean isField) {
    Column before = match.before();
    Column after = match.after();
    // A change in the type of an element, key or value is reported on the column that holds it.
    if (isField && !before.type().equals(after.type())) {
      TypeShift shift =
          new TypeComparison(tables.strictness(), sql::sameCondition)
              .compare(before.type(), after.type());
      if (!shift.isNone()) {
        add(change(ChangeType.COLUMN_TYPE_CHANGED, parent, match), ColumnImpacts.retyped(shift));
      }
    }
    if (nullabilityChanged(before.nullability(), after.nullability())) {
      add(
          change(ChangeType.COLUMN_NULLABILITY_CHANGED, parent, match),
          after.nullability() == Nullability.NULLABLE
              ? ColumnImpacts.NOW_NULLABLE
              : ColumnImpacts.NOW_REQUIRED);
    }
    ValueSources sources = new ValueSources(before, after, tables.strictness(), sql);
    boolean regenerated = sources.generationChanged();
    if (regenerated) {
      add(
          change(ChangeType.COLUMN_GENERATION_CHANGED, parent, match),
          ColumnImpacts.regenerated(before, after));
    }
    // A generated column can have no default, so losing or gaining one is part of the same fact.
    if (!(regenerated && (isGenerated(before) || isGenerated(after))) && sources.defaultChanged()) {
      add(
          change(ChangeType.COLUMN_DEFAULT_CHANGED, parent, match),
          ColumnImpacts.defaultChanged(before, after));
    }
    if (TableComparison.commentsDiffer(before.comment(), after.comment())) {
      add(change(ChangeType.COMMENT_CHANGED, parent, match), TableImpacts.COMMENT);
    }
  }

  private static boolean isGenerated(Column column) {
    return column.generation().value().filter(Generation::suppliesValues).isPresent();
  }

  private boolean nullabilityChanged(Nullability before, Nullability after) {
    // Each engine has its own way of guessing the nullability of a view's columns.
    boolean portable = !tables.before().kind().isView() && !tables.after().kind().isView();
    return before != after
        && before != Nullability.UNKNOWN
        && after != Nullability.UNKNOWN
        && (portable || tables.strictness().sameDialect());
  }

  private Change.Builder change(ChangeType type, List<String> parent, Match<Column> match) {
    return change(type, parent, match.after()).columns(match.before(), match.after());
  }

  private Change.Builder change(ChangeType type, List<String> parent, Column column) {
    return Change.builder(type, tables.after().name()).columnPath(path(parent, column));
  }

  private static List<String> path(List<String> parent, Column column) {
    List<String> path = new ArrayList<>(parent);
    path.add(column.name());
    return path;
  }

  private void add(Change.Builder change, Judgement judgement) {
    changes.add(judgement.in(tables.after()).of(change));
  }

  /** Places among all siblings, ignored ones too, counting from 1. */
  private static final class Positions {
    private final Map<String, Integer> byName = new HashMap<>();

    Positions(List<Column> columns) {
      columns.forEach(column -> byName.put(column.name(), byName.size() + 1));
    }

    int of(Column column) {
      return Objects.requireNonNull(byName.get(column.name()));
    }
  }
}
