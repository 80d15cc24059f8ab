package io.schemadrift.expect.support;

import static io.schemadrift.model.uses.Counters.isCounter;

import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.TableLoad;
import io.schemadrift.diff.rules.Checks;
import io.schemadrift.diff.rules.Inserts;
import io.schemadrift.diff.rules.Keys;
import io.schemadrift.expect.Tolerance;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether one table does for an entity what the table that was made from the entity does. */
final class TableSupport {
  private final TableLoad load;
  private final Table entity;
  private final Table table;
  private final boolean onlyRead;
  private final GeneratedKeys keys;
  private final Set<Tolerance> tolerated;
  private final List<String> problems = new ArrayList<>();

  TableSupport(TableLoad load, boolean ofView, GeneratedKeys keys, Set<Tolerance> tolerated) {
    this.keys = keys;
    this.load = load;
    this.tolerated = tolerated;
    entity = load.source();
    table = load.target().orElseThrow();
    onlyRead = ofView || table.kind().isView();
  }

  /** Each problem, after the name of its table and column. */
  List<String> problems() {
    Set<Column> missing = new HashSet<>();
    for (LoadProblem problem : load.problems()) {
      if (problem.columnPath().size() == 1 && problem.target().isEmpty()) {
        missing.add(problem.source().orElseThrow());
      } else if (problem.columnPath().size() == 1 && problem.source().isEmpty() && !onlyRead) {
        unmapped(problem.target().orElseThrow(), problem.kind());
      }
    }
    for (Column attribute : entity.columns()) {
      table
          .findColumn(attribute.name())
          .filter(column -> !missing.contains(attribute))
          .ifPresentOrElse(
              column -> mapped(attribute, column),
              () -> add(attribute, "the column is missing" + hint(attribute)));
    }
    if (!onlyRead) {
      entity.constraints().forEach(this::deletes);
    }
    return problems;
  }

  private String hint(Column attribute) {
    List<String> unmapped =
        load.problems().stream()
            .filter(problem -> problem.source().isEmpty())
            .flatMap(problem -> problem.target().stream())
            .map(Column::name)
            .toList();
    return Wording.nearest(attribute.name(), unmapped);
  }

  private void unmapped(Column column, LoadProblem.Kind kind) {
    if (kind == LoadProblem.Kind.UNKNOWN) {
      add(column, "the program leaves it out, and whether it needs a value could not be read");
    } else if (kind == LoadProblem.Kind.MISSING_COLUMN || checkNeeds(table, column)) {
      add(column, "the program leaves it out, but it is required and has no default");
    }
  }

  private static boolean checkNeeds(Table owner, Column column) {
    return owner.constraints().stream()
        .filter(check -> check.kind() == Constraint.Kind.CHECK && Keys.isEnforced(check))
        .anyMatch(check -> Checks.refusesLeavingOut(check.expression().orElseThrow(), column));
  }

  private void mapped(Column attribute, Column column) {
    boolean generated = isGenerated(attribute);
    // A key that the database gave out fits the database, however wide the attribute is.
    boolean fromDatabase =
        onlyRead || generated || keys.holdsGeneratedKey(entity, attribute, column);
    new ValueSupport(entity, table, tolerated)
        .problems(attribute, column, fromDatabase)
        .forEach(problem -> add(column, problem));
    if (table.kind().isView()) {
      if (isCounter(attribute)
          && table.knows(Fact.TAKES_WRITES)
          && !table.facts().containsKey(Fact.TAKES_WRITES)) {
        add(column, "the program inserts rows to get it, but this view takes none");
      }
    } else if (!onlyRead && generated) {
      leftToTheDatabase(attribute, column);
    } else if (!onlyRead) {
      written(attribute, column);
    }
  }

  private void leftToTheDatabase(Column attribute, Column column) {
    boolean served =
        isCounter(attribute)
            ? isCounter(column) || hasComputedDefault(column)
            : column.generation().value().filter(Generation::isComputed).isPresent();
    if (!served) {
      add(
          column,
          "the program leaves it to the database (%s), which %s"
              .formatted(
                  attribute.generation(),
                  column.generation().isKnown()
                      ? "does not generate it"
                      : "is not known to generate it"));
    }
  }

  private void written(Column attribute, Column column) {
    if (column.generation().value().filter(Generation::refusesValues).isPresent()) {
      add(
          column,
          "the program writes it, but the database generates it (" + column.generation() + ")");
      return;
    }
    if (refusesNull(table, column)
        && !refusesNull(entity, attribute)
        && !column.facts().containsKey(Fact.DEFAULT_ON_NULL)
        && !tolerated.contains(Tolerance.NOT_NULL)) {
      add(column, "the program allows null, and the column refuses it");
    }
    if (Inserts.fillsItself(attribute)
        && !Inserts.fillsItself(column)
        && (Inserts.mustName(column) || hasComputedDefault(attribute))) {
      add(
          column,
          "the program counts on its default " + attribute.defaultValue() + ", but it has none");
    }
  }

  private static boolean refusesNull(Table owner, Column column) {
    return Inserts.refusesNull(column)
        || checkNeeds(owner, column.toBuilder().noDefault().notGenerated().build());
  }

  /** Entities that declare ON DELETE CASCADE or SET NULL do not touch those rows themselves. */
  private void deletes(Constraint key) {
    Optional<Constraint.Action> action =
        key.onDelete()
            .filter(one -> one == Constraint.Action.CASCADE || one == Constraint.Action.SET_NULL);
    if (action.isPresent()
        && table.constraints().stream()
            .filter(other -> other.kind() == Constraint.Kind.FOREIGN_KEY)
            .filter(other -> folded(other).equals(folded(key)))
            .noneMatch(other -> other.onDelete().equals(action))) {
      problems.add(table.name() + ": the program counts on " + key + ", but it has no such key");
    }
  }

  private static Set<String> folded(Constraint key) {
    return Set.copyOf(key.columns().stream().map(Names::fold).toList());
  }

  private static boolean isGenerated(Column column) {
    return column.generation().value().filter(Generation::suppliesValues).isPresent();
  }

  private static boolean hasComputedDefault(Column column) {
    return Inserts.defaultOf(column).filter(value -> value.constant().isEmpty()).isPresent();
  }

  private void add(Column column, String problem) {
    problems.add(table.name() + "." + column.name() + ": " + problem);
  }
}
