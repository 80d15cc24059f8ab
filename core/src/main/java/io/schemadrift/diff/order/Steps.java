package io.schemadrift.diff.order;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes the steps that together do what one change does. */
final class Steps {
  private Steps() {}

  static List<Constraint> foreignKeys(Change change) {
    return change.tableAfter().or(change::tableBefore).stream()
        .flatMap(table -> table.constraints().stream())
        .filter(constraint -> constraint.kind() == Constraint.Kind.FOREIGN_KEY)
        .toList();
  }

  /** A created or dropped table without its foreign keys, and a change for each of them. */
  static List<Change> tableAndForeignKeys(Change whole) {
    boolean created = whole.tableAfter().isPresent();
    Table table = whole.tableAfter().or(whole::tableBefore).orElseThrow();
    List<Constraint> keys = foreignKeys(whole);
    Table bare =
        table.toBuilder()
            .constraints(table.constraints().stream().filter(one -> !keys.contains(one)).toList())
            .build();
    List<Change> steps = new ArrayList<>();
    steps.add(whole.toBuilder().tables(created ? null : bare, created ? bare : null).build());
    for (Constraint key : keys) {
      steps.add(
          step(whole, created ? ChangeType.CONSTRAINT_ADDED : ChangeType.CONSTRAINT_REMOVED)
              .constraint(key)
              .enclosingTables(created ? bare : table, created ? table : bare)
              .build());
    }
    return steps;
  }

  static List<Change> dropAndCreate(Change whole) {
    if (whole.type().isOfObject()) {
      return List.of(
          step(whole, ChangeType.OBJECT_DROPPED)
              .objects(whole.objectBefore().or(whole::object).orElseThrow(), null)
              .build(),
          step(whole, ChangeType.OBJECT_CREATED)
              .objects(null, whole.object().orElseThrow())
              .build());
    }
    return List.of(
        start(whole, ChangeType.TABLE_DROPPED, whole.oldTable())
            .tables(whole.tableBefore().orElse(null), null)
            .build(),
        start(whole, ChangeType.TABLE_CREATED, whole.table())
            .tables(null, whole.tableAfter().orElse(null))
            .build());
  }

  /** A change that was written by hand may lack the thing as it was. */
  static boolean hasOldSide(Change change) {
    return switch (change.type()) {
      case COLUMN_RENAMED -> change.columnBefore().isPresent();
      case CONSTRAINT_RENAMED -> change.constraintBefore().isPresent();
      case INDEX_RENAMED -> change.indexBefore().isPresent();
      case OBJECT_RENAMED -> change.objectBefore().isPresent();
      default -> change.tableBefore().isPresent();
    };
  }

  /** A rename to that name, and then the change from there. */
  static List<Change> throughName(Change whole, String name) {
    Change.Builder first = whole.toBuilder();
    Change.Builder second = whole.toBuilder();
    switch (whole.type()) {
      case COLUMN_RENAMED -> {
        Column was = whole.columnBefore().orElseThrow();
        Column aside = was.toBuilder().name(name).build();
        first.columnPath(withLast(whole.columnPath(), name)).columns(was, aside);
        second
            .oldColumnPath(withLast(whole.oldColumnPath(), name))
            .columns(aside, whole.columnAfter().orElse(null));
      }
      case CONSTRAINT_RENAMED -> {
        Constraint aside = whole.constraintBefore().orElseThrow().toBuilder().name(name).build();
        first.constraint(aside);
        second.constraintBefore(aside);
      }
      case INDEX_RENAMED -> {
        Index aside = whole.indexBefore().orElseThrow().toBuilder().name(name).build();
        first.index(aside);
        second.indexBefore(aside);
      }
      case OBJECT_RENAMED -> {
        SchemaObject was = whole.objectBefore().orElseThrow();
        SchemaObject aside = was.toBuilder().name(name).build();
        if (whole.table().isEmpty()) {
          first = asSureAs(judgedAs(whole, Change.builder(whole.type(), was.schema())), whole);
        }
        first.objects(was, aside);
        second.objects(aside, whole.objectAfter().orElse(null));
      }
      default -> {
        return tableThroughName(whole, name);
      }
    }
    return List.of(first.build(), second.build());
  }

  private static List<Change> tableThroughName(Change whole, String name) {
    TableName old = whole.oldTable().orElseThrow();
    Table was = whole.tableBefore().orElseThrow();
    Table aside = was.toBuilder().name(TableName.of(old.schema(), name)).build();
    Change.Builder first =
        asSureAs(start(whole, ChangeType.TABLE_RENAMED, Optional.of(aside.name())), whole)
            .tables(was.toBuilder().name(old).build(), aside);
    Change.Builder second =
        whole.type() == ChangeType.TABLE_DROPPED
            ? start(whole, whole.type(), Optional.of(aside.name())).oldTable(old)
            : whole.toBuilder();
    return List.of(first.build(), second.tables(aside, whole.tableAfter().orElse(null)).build());
  }

  private static List<String> withLast(List<String> path, String name) {
    List<String> changed = new ArrayList<>(path);
    changed.set(path.size() - 1, name);
    return changed;
  }

  /** Half of a guess is a guess. */
  private static Change.Builder asSureAs(Change.Builder rename, Change whole) {
    return rename.confidence(whole.confidence().orElse(1)).evidence(whole.evidence());
  }

  /** Starts a step in the same table. */
  private static Change.Builder step(Change whole, ChangeType type) {
    Change.Builder step = start(whole, type, whole.table());
    whole.oldTable().ifPresent(step::oldTable);
    return step.enclosingTables(
        whole.enclosingTableBefore().orElse(null), whole.enclosingTableAfter().orElse(null));
  }

  private static Change.Builder start(Change whole, ChangeType type, Optional<TableName> table) {
    return judgedAs(whole, Change.builder(type, table.orElseThrow()));
  }

  private static Change.Builder judgedAs(Change whole, Change.Builder step) {
    for (Audience audience : Audience.values()) {
      step.impact(audience, whole.impactOn(audience), whole.reasonFor(audience));
    }
    return step.waiver(whole.waiver().orElse(null)).mayBeLostAccess(whole.mayBeLostAccess());
  }
}
