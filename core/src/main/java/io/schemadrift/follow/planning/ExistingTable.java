package io.schemadrift.follow.planning;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.LoadProblem.Kind;
import io.schemadrift.diff.TableLoad;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.rules.Checks;
import io.schemadrift.diff.rules.Inserts;
import io.schemadrift.diff.rules.Keys;
import io.schemadrift.follow.Action;
import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.follow.types.TypeChoice;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Mentions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Mends the problems that a load check finds in a table of the target. */
final class ExistingTable {
  private final Draft draft;
  private final SourceHistory history;
  private final TableLoad load;
  private final Table source;
  private final NewColumns definitions;
  private final TypeChoice types;

  ExistingTable(Draft draft, SourceHistory history, TableLoad load) {
    this.draft = draft;
    this.history = history;
    this.load = load;
    source = load.source();
    definitions = new NewColumns(draft, source, table().table());
    types = definitions.types();
  }

  /** Leaves alone the held columns, whose names are folded. */
  void follow(Set<String> held) {
    Map<String, List<LoadProblem>> byColumn = new LinkedHashMap<>();
    for (LoadProblem problem : load.problems()) {
      if (problem.kind() != Kind.NULL_FILLED) {
        byColumn.computeIfAbsent(problem.columnPath().get(0), n -> new ArrayList<>()).add(problem);
      }
    }
    byColumn.keySet().removeIf(name -> held.contains(Names.fold(name)));
    byColumn.forEach(this::mend);
    relaxColumnsThatLeft(held);
    checkKey();
  }

  private void mend(String name, List<LoadProblem> problems) {
    List<LoadProblem> ofType = new ArrayList<>();
    boolean needsNull = false;
    for (LoadProblem problem : problems) {
      if (problem.columnPath().size() > 1) {
        ofType.add(problem);
      } else if (problem.target().isEmpty()) {
        add(problem.source().orElseThrow());
      } else if (problem.kind() == Kind.GENERATED_COLUMN) {
        draft.refuse(
            load.targetName(),
            name,
            "cannot load " + name + ": the target generates it",
            "Leave it out of the load, and ignore the column.");
      } else if (problem.source().isEmpty() || problem.kind() == Kind.NULLABILITY) {
        // SQLite calls the columns of a key nullable, and no key here could take such a row.
        needsNull = problem.source().filter(column -> isKeyOf(source, column)).isEmpty();
      } else {
        ofType.add(problem);
      }
    }
    if (!ofType.isEmpty()) {
      widen(column(name), ofType);
    }
    if (needsNull) {
      relax(column(name));
    }
  }

  private void add(Column missing) {
    TargetTable table = table();
    String description = "add the column " + missing.name();
    try {
      Column defined = definitions.define(table.table(), missing);
      // The rows that the table has need a value too.
      Column column =
          defined.defaultValue().isNone() ? defined.toBuilder().nullable(true).build() : defined;
      draft.attempt(
          Action.ADD,
          table.changedTo(table.table().toBuilder().column(column).build()),
          column.name(),
          description,
          () -> draft.dialect().addColumn(table, column));
    } catch (RefusedException e) {
      draft.refuse(load.targetName(), missing.name(), description, e);
    }
  }

  private void widen(Column column, List<LoadProblem> problems) {
    DataType needed = sourceOf(column).orElseThrow().type();
    if (types.holds(column.type(), needed)) {
      return;
    }
    TargetTable table = table();
    Column wider;
    try {
      wider =
          definitions.firstPossible(
              table.table(),
              types.forExisting(needed, column.type()).map(t -> column.toBuilder().type(t).build()),
              new RefusedException(
                  problems.get(0).reason()
                      + ", and no wider type keeps the stored values as they are",
                  "Convert the column by hand, or rename it in the target to get a new one."));
    } catch (RefusedException e) {
      draft.refuse(load.targetName(), column.name(), "widen " + column.name(), e);
      return;
    }
    List<String> fields =
        problems.stream()
            .filter(problem -> problem.kind() == Kind.EXTRA_COLUMN)
            .map(problem -> String.join(".", problem.columnPath()))
            .toList();
    boolean onlyAdds = fields.size() == problems.size();
    draft.attempt(
        onlyAdds ? Action.ADD : Action.WIDEN,
        table.with(column, wider),
        column.name(),
        onlyAdds
            ? "add " + String.join(", ", fields)
            : "widen %s from %s to %s".formatted(column.name(), column.type(), wider.type()),
        () -> {
          if (!fields.isEmpty()) {
            draft.requireAllowed(Action.ADD);
          }
          if (isIdentity(column) && wider.type().kind() != DataType.Kind.INTEGER) {
            throw identityInTheWay();
          }
          return draft.dialect().widen(table, column, wider.type());
        });
  }

  private void relax(Column column) {
    TargetTable table = table();
    draft.attempt(
        Action.RELAX,
        table.with(column, column.toBuilder().nullable(true).build()),
        column.name(),
        "let " + column.name() + " hold null",
        () -> {
          if (isKeyOf(table.table(), column)) {
            throw new RefusedException(
                "it is in the primary key", "Give the target's table the source's key by hand.");
          } else if (isIdentity(column)) {
            throw identityInTheWay();
          } else if (hasRequiredDomain(column.type())) {
            throw new RefusedException(
                "its domain refuses null", "Give the column the domain's base type by hand.");
          }
          return draft.dialect().relax(table, column);
        });
  }

  private static boolean isIdentity(Column column) {
    return column
        .generation()
        .value()
        .filter(g -> g.kind() == Generation.Kind.IDENTITY_BY_DEFAULT)
        .isPresent();
  }

  private static RefusedException identityInTheWay() {
    return new RefusedException("it is an identity column", "Make it a plain column by hand.");
  }

  private boolean hasRequiredDomain(DataType type) {
    return Checks.refusesNull(type)
        || (type.base().isPresent()
            && draft.snapshot().objects(ObjectKind.TYPE).stream()
                .filter(domain -> domain.value(ObjectAttribute.REQUIRED).isPresent())
                .anyMatch(domain -> new Mentions(type.toString()).names(domain.name())));
  }

  /** A load check passes over a required column with a default, which may be the target's own. */
  private void relaxColumnsThatLeft(Set<String> held) {
    for (Change removal : history.of(source, ChangeType.COLUMN_REMOVED)) {
      types
          .rules()
          .find(table().table().columns(), removal.columnPath().get(0))
          .filter(column -> sourceOf(column).isEmpty() && !held.contains(Names.fold(column.name())))
          .filter(column -> Inserts.refusesNull(column) && Inserts.defaultOf(column).isPresent())
          .filter(column -> column.generation().value().isEmpty())
          .filter(column -> !isKeyOf(table().table(), column))
          .ifPresent(this::relax);
    }
  }

  /** A key that the source has outgrown refuses rows, or lets an upsert overwrite them. */
  private void checkKey() {
    List<String> key = table().table().primaryKey().map(Constraint::columns).orElse(List.of());
    List<String> fedBy =
        key.stream().flatMap(name -> sourceOf(column(name)).stream()).map(Column::name).toList();
    if (key.isEmpty() || fedBy.size() < key.size() || source.primaryKey().isEmpty()) {
      return;
    }
    if (!Keys.isUniqueOver(source, fedBy)) {
      draft.refuse(
          load.targetName(),
          null,
          "cannot change the primary key (%s): the source has the %s"
              .formatted(String.join(", ", key), source.primaryKey().orElseThrow()),
          "Give the target's table the source's key by hand.");
    }
  }

  private static boolean isKeyOf(Table table, Column column) {
    return table.primaryKey().filter(key -> key.columns().contains(column.name())).isPresent();
  }

  private Optional<Column> sourceOf(Column column) {
    return types.rules().pair(source.columns(), table().table().columns()).matches().stream()
        .filter(match -> match.after().name().equals(column.name()))
        .map(Match::before)
        .findFirst();
  }

  private Column column(String name) {
    return table().table().column(name);
  }

  private TargetTable table() {
    return draft.find(load.targetName()).orElseThrow();
  }
}
