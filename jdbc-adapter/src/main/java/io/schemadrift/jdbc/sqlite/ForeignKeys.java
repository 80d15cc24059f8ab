package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.catalog.ReferentialActions;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads foreign keys. */
final class ForeignKeys {
  /** The pragma gives the target as it was typed: in any case, and perhaps without columns. */
  private static final String COLUMNS =
      """
      SELECT m.rowid, f.id AS id, f."from" AS "from",
             f.on_delete AS on_delete, f.on_update AS on_update,
             coalesce(p.name, f."table") AS target,
             coalesce((SELECT c.name FROM pragma_table_xinfo(p.name, 'main') c
                       WHERE c.name = f."to" COLLATE NOCASE
                          OR (f."to" IS NULL AND c.pk = f.seq + 1)),
                      f."to") AS target_column
      FROM main.sqlite_master m
      CROSS JOIN pragma_foreign_key_list(m.name, 'main') f
      LEFT JOIN main.sqlite_master p
             ON p.type = 'table' AND p.rootpage > 0 AND p.name = f."table" COLLATE NOCASE
      WHERE m.type = 'table' AND m.rootpage > 0 AND {scope}
      """;

  private ForeignKeys() {}

  static void read(MainSchema schema) throws SQLException {
    Map<Id, Draft> drafts = new LinkedHashMap<>();
    schema.forEachRow(
        COLUMNS,
        (table, row) -> {
          Id id = new Id(table, row.getInt("id"));
          Draft draft = drafts.get(id);
          if (draft == null) {
            draft = start(id, row);
            drafts.put(id, draft);
          }
          draft.columns().add(row.getString("from"));
          String targetColumn = row.getString("target_column");
          if (targetColumn != null) {
            draft.targetColumns().add(targetColumn);
          }
        });
    drafts.forEach((id, draft) -> id.table().draft().builder().constraint(draft.build()));
  }

  private static Draft start(Id id, ResultSet row) throws SQLException {
    Constraint.Builder key =
        Constraint.builder(Constraint.Kind.FOREIGN_KEY)
            .onDelete(ReferentialActions.parse(row.getString("on_delete")))
            .onUpdate(ReferentialActions.parse(row.getString("on_update")));
    if (id.table().isDeferred(id.number())) {
      key.option("DEFERRABLE").option("INITIALLY DEFERRED");
    }
    TableName target = TableName.of(MainSchema.NAME, row.getString("target"));
    return new Draft(key, target, new ArrayList<>(), new ArrayList<>());
  }

  private record Id(Relation table, int number) {}

  private record Draft(
      Constraint.Builder key, TableName target, List<String> columns, List<String> targetColumns) {
    Constraint build() {
      boolean targetKnown = targetColumns.size() == columns.size();
      return key.columns(columns)
          .references(target, targetKnown ? targetColumns : List.of())
          .build();
    }
  }
}
