package io.schemadrift.expect.support;

import io.schemadrift.diff.Differ;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.TableLoad;
import io.schemadrift.expect.Tolerance;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.MigrationTables;
import io.schemadrift.model.names.Names;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Lists what keeps a schema from serving the entities from which another schema was made. */
public final class SchemaSupport {
  private SchemaSupport() {}

  /** Each side may have been read from a schema of its own, in one database. */
  public static Differ usualDiffer(Snapshot entities, Snapshot actual) {
    List<String> from = schemasOf(entities);
    List<String> to = schemasOf(actual);
    return from.size() == 1 && to.size() == 1 && !actual.scope().containsSchema(from.get(0))
        ? Differ.builder().mapSchema(from.get(0), to.get(0)).build()
        : Differ.standard();
  }

  private static List<String> schemasOf(Snapshot snapshot) {
    return snapshot.tables().stream().map(table -> table.name().schema()).distinct().toList();
  }

  public static List<String> problems(
      Snapshot entities, Snapshot actual, Differ differ, Set<Tolerance> tolerated) {
    // A load passes over views, but an entity that is one must be found too.
    List<Table> tables =
        entities.tables().stream()
            .filter(table -> !MigrationTables.contains(table.name()))
            .map(table -> table.toBuilder().kind(Table.Kind.TABLE).build())
            .toList();
    if (tables.isEmpty()) {
      return List.of(
          Printable.line(
              "Nothing was compared. The expected schema has no table in its scope: "
                  + entities.scope()));
    }
    List<TableLoad> loads =
        LoadCheck.of(entities.toBuilder().tables(tables).build(), actual, differ).tables();
    List<String> problems = new ArrayList<>();
    GeneratedKeys keys = new GeneratedKeys(loads);
    Map<String, String> schemas = new HashMap<>();
    for (TableLoad load : loads) {
      schemas.put(load.source().name().schema(), load.targetName().schema());
      Optional<LoadProblem> ofTable =
          load.problems().stream().filter(problem -> problem.columnPath().isEmpty()).findFirst();
      if (ofTable.isPresent()) {
        problems.add(load.targetName() + ": " + describe(ofTable.get(), load, actual));
      } else {
        boolean ofView = entities.table(load.source().name()).kind().isView();
        problems.addAll(new TableSupport(load, ofView, keys, tolerated).problems());
      }
    }
    SequenceSupport sequences = new SequenceSupport(actual);
    for (SchemaObject sequence : entities.objects(ObjectKind.SEQUENCE)) {
      String own =
          Names.find(actual.schemas(), name -> name, sequence.schema()).orElse(sequence.schema());
      sequences
          .problem(sequence, schemas.getOrDefault(sequence.schema(), own))
          .ifPresent(problems::add);
    }
    return problems.stream().map(Printable::line).toList();
  }

  private static String describe(LoadProblem problem, TableLoad load, Snapshot actual) {
    List<String> names = actual.tables().stream().map(table -> table.name().toString()).toList();
    return problem.kind() == LoadProblem.Kind.MISSING_TABLE
        ? "the table is missing" + Wording.nearest(load.targetName().toString(), names)
        : problem.reason();
  }
}
