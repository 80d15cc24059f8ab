package io.schemadrift.jdbc.postgresql;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.postgresql.Relations.Relation;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names what foreign keys refer to. The server is asked only about tables outside the scope. */
final class ForeignKeyTargets {
  private static final String OUTSIDE_COLUMNS =
      """
      SELECT c.oid AS id, (SELECT nspname FROM pg_namespace WHERE oid = c.relnamespace) AS schema,
             c.relname AS name, a.attnum AS number, a.attname AS column_name
      FROM pg_class c,
           LATERAL (SELECT attnum, attname FROM pg_attribute
                    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped OFFSET 0) a
      WHERE c.oid = ANY (?::oid[])
      """;

  private final Relations relations;
  private final List<Pending> keys = new ArrayList<>();
  private final Set<Long> outsideIds = new HashSet<>();
  private final Map<Long, Outside> outside = new HashMap<>();

  ForeignKeyTargets(Relations relations) {
    this.relations = relations;
  }

  /** Takes a foreign key that lacks only its target. */
  void add(TableDraft table, Constraint.Builder key, long targetId, long[] targetColumns) {
    keys.add(new Pending(table, key, targetId, targetColumns));
    if (relations.find(targetId) == null) {
      outsideIds.add(targetId);
    }
  }

  void addToTables(CatalogSession session) throws SQLException {
    session.query(OUTSIDE_COLUMNS, List.of(SqlArrays.literal(outsideIds)), this::addOutside);
    for (Pending pending : keys) {
      Relation inScope = relations.find(pending.targetId);
      if (inScope != null) {
        pending.key.references(inScope.table().name(), inScope.attributes().names(pending.columns));
      } else {
        Outside target = unlessPresent(outside.get(pending.targetId));
        List<String> names = new ArrayList<>();
        for (long number : pending.columns) {
          names.add(unlessPresent(target.columns().get(number)));
        }
        pending.key.references(target.name(), names);
      }
      pending.table.builder().constraint(pending.key.build());
    }
  }

  private void addOutside(ResultSet row) throws SQLException {
    TableName name = TableName.of(unlessPresent(row.getString("schema")), row.getString("name"));
    outside
        .computeIfAbsent(row.getLong("id"), id -> new Outside(name, new HashMap<>()))
        .columns()
        .put(row.getLong("number"), row.getString("column_name"));
  }

  private record Outside(TableName name, Map<Long, String> columns) {}

  private static final class Pending {
    final TableDraft table;
    final Constraint.Builder key;
    final long targetId;
    final long[] columns;

    Pending(TableDraft table, Constraint.Builder key, long targetId, long[] columns) {
      this.table = table;
      this.key = key;
      this.targetId = targetId;
      this.columns = columns;
    }
  }
}
