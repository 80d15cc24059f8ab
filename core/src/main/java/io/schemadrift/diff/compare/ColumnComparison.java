package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.compare.DefinitionComparison.Place;
import io.schemadrift.diff.impact.ColumnImpacts;
import io.schemadrift.diff.impact.Judgement;
import io.schemadrift.diff.match.ColumnTree;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Moves;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.PairChecks;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists the changes of one table's columns and of the fields nested in them. */
final class ColumnComparison {
  private final TablePair tables;
  private final DefinitionComparison definitions;
  private final List<Change> changes = new ArrayList<>();

  ColumnComparison(TablePair tables, SqlEquivalence sql, PairChecks checks) {
    this.tables = tables;
    definitions = new DefinitionComparison(tables, sql, checks);
  }

  List<Change> changes() {
    tables
        .columns()
        .ifPresent(
            tree ->
                compare(
                    tree, List.of(), tables.before().columns(), tables.after().columns(), null));
    return changes;
  }

  private void compare(
      ColumnTree tree,
      List<String> parent,
      List<Column> allBefore,
      List<Column> allAfter,
      @Nullable DataType holder) {
    ColumnImpacts impacts =
        new ColumnImpacts(tables, definitions.checks(), allBefore, allAfter, holder);
    Place place = holder == null ? Place.TABLE : tree.areFields() ? Place.STRUCT : Place.COLLECTION;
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
          impacts.removed(column));
    }
    List<Match<Column>> kept =
        pairing.matches().stream().filter(match -> recreation(tree, match).isEmpty()).toList();
    BitSet moved =
        Moves.movedAmong(
            kept.stream().mapToInt(Match::afterIndex).toArray(),
            i -> was.of(kept.get(i).before()) == is.of(kept.get(i).after()));
    for (int index = 0; index < pairing.after().size(); index++) {
      Column column = pairing.after().get(index);
      Match<Column> match = pairing.ofAfter(index);
      if (match == null) {
        add(
            change(ChangeType.COLUMN_ADDED, parent, column)
                .columns(null, column)
                .positions(null, is.of(column))
                .renameCandidates(pairing.candidatesOfAfter(index, Column::name)),
            impacts.added(column));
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
            impacts.renamed(match.before(), column));
      }
      definitions
          .changes(match.before(), column, place)
          .forEach((type, judgement) -> add(change(type, parent, match), judgement));
      if (moved.get(index) && !isJsonKey(match.before()) && !isJsonKey(column)) {
        add(
            change(ChangeType.COLUMN_MOVED, parent, match)
                .positions(was.of(match.before()), is.of(column)),
            impacts.moved());
      }
      ColumnTree nested = tree.nested().get(index);
      if (nested != null) {
        compare(
            nested,
            path(parent, column),
            match.before().type().members(),
            column.type().members(),
            column.type());
      }
    }
  }

  private static boolean isJsonKey(Column column) {
    return column.facts().containsKey(Fact.KEY_COUNT);
  }

  private Optional<Match.Grounds> recreation(ColumnTree tree, Match<Column> match) {
    return tree.isRecreated(match)
        ? Optional.of(Match.Grounds.OTHER_IDENTITY)
        : tables.recreation().ofColumn(match);
  }

  private Change.Builder change(ChangeType type, List<String> parent, Match<Column> match) {
    return change(type, parent, match.after()).columns(match.before(), match.after());
  }

  private Change.Builder change(ChangeType type, List<String> parent, Column column) {
    return tables.changeOfPart(type).columnPath(path(parent, column));
  }

  private static List<String> path(List<String> parent, Column column) {
    List<String> path = new ArrayList<>(parent);
    path.add(column.name());
    return path;
  }

  private void add(Change.Builder change, Judgement judgement) {
    changes.add(judgement.in(tables).of(change));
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
