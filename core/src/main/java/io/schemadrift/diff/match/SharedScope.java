package io.schemadrift.diff.match;

import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;

/** Whether something of one snapshot would be in the other too, if it existed there. */
public record SharedScope(Snapshot before, Snapshot after, SchemaMapping schemas) {
  public boolean hasSchemaOfBefore(String schema) {
    return schemas.keepsBefore(schema) && covers(after, schemas.toAfter(schema), before, schema);
  }

  public boolean hasSchemaOfAfter(String schema) {
    return schemas.keepsAfter(schema) && covers(before, schemas.toBefore(schema), after, schema);
  }

  boolean hasTableOfBefore(TableName name) {
    return hasSchemaOfBefore(name.schema()) && after.scope().contains(schemas.toAfter(name));
  }

  boolean hasTableOfAfter(TableName name) {
    return hasSchemaOfAfter(name.schema()) && before.scope().contains(schemas.toBefore(name));
  }

  /** No wildcard reaches a system schema, so the other scope must name it too. */
  private static boolean covers(Snapshot other, String nameThere, Snapshot own, String name) {
    return other.scope().containsSchema(nameThere)
        && (!own.systemSchemas().contains(name) || other.scope().namesSchema(nameThere));
  }
}
