package io.schemadrift.jdbc.postgresql.dialect;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Mentions;
import java.util.List;

/** Refuses a change for what only PostgreSQL can have in its way. */
final class Obstacles {
  private Obstacles() {}

  /** A table's row type takes its name, so an enum cannot have the same. */
  static void requireFreeName(Snapshot target, TableName name) {
    for (SchemaObject other : target.objects()) {
      if ((other.kind() == ObjectKind.TYPE || other.kind() == ObjectKind.SEQUENCE)
          && TableName.of(other.schema(), other.name()).equals(name)) {
        throw new RefusedException(
            "the target has a " + other.kind().id() + " of that name", "Rename that by hand.");
      }
    }
  }

  /** An inherited column changes with its parent's, and only so. */
  static void requireNotInherited(TargetTable table, Column column) {
    String parents = table.table().facts().get(Fact.PARENTS);
    if (parents == null) {
      return;
    }
    Mentions named = new Mentions(parents);
    for (Table parent : table.snapshot().tables()) {
      if (!parent.name().equals(table.storedName())
          && named.names(parent.name().schema())
          && named.names(parent.name().table())
          && parent.findColumn(storedName(column)).isPresent()) {
        throw new RefusedException(
            "it is inherited from " + parent.name(), "Follow again once that table has changed.");
      }
    }
  }

  static void requireNoReplicaIdentity(TargetTable table, Column column) {
    String identity = table.table().facts().getOrDefault(Fact.REPLICA_IDENTITY, "");
    int list = identity.indexOf('(');
    if (list >= 0 && new Mentions(identity.substring(list)).names(storedName(column))) {
      throw new RefusedException(
          "it is in the replica identity", "Give the table another identity by hand.");
    }
  }

  /** A function's body is text, so after a rename it would fail for each row that is loaded. */
  static void requireNoTriggerFunction(TargetTable table, Column column) {
    for (SchemaObject trigger : table.snapshot().objects(ObjectKind.TRIGGER)) {
      if (trigger.table().filter(table.storedName()::equals).isEmpty()) {
        continue;
      }
      for (SchemaObject function : table.snapshot().objects(ObjectKind.FUNCTION)) {
        if (mentions(trigger, function.name()) && mentions(function, column.name())) {
          throw new RefusedException(
              "the function of the trigger " + trigger.name() + " names it",
              "Drop the trigger, follow again, and then restore it with the new name.");
        }
      }
    }
  }

  /** Stored conditions compare an enum with its own labels, which no text can be compared with. */
  static void requireNoCondition(TargetTable table, Column column) {
    List<Index> partial =
        table.table().indexes().stream().filter(index -> index.predicate().isPresent()).toList();
    table
        .changedTo(table.table().toBuilder().indexes(partial).build())
        .requireNo(column, Dependent.CHECK, Dependent.INDEX);
  }

  private static boolean mentions(SchemaObject object, String name) {
    return new Mentions(object.definition().value().orElse("")).names(name);
  }

  private static String storedName(Column column) {
    return column.formerNames().stream().findFirst().orElse(column.name());
  }
}
