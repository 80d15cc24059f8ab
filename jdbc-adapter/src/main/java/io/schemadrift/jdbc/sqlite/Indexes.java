package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.jdbc.catalog.Identifiers;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads indexes, and unique constraints, which SQLite lists only as their indexes. */
final class Indexes {
  private static final String KEYS =
      """
      SELECT m.rowid, i.name AS index_name, i."unique" AS "unique", i.origin AS origin, d.sql AS sql,
             k.name AS column_name, k."desc" AS "desc", k.coll AS coll
      FROM main.sqlite_master m
      CROSS JOIN pragma_index_list(m.name, 'main') i
      LEFT JOIN main.sqlite_master d ON d.type = 'index' AND d.name = i.name
      CROSS JOIN pragma_index_xinfo(i.name, 'main') k
      WHERE m.type = 'table' AND m.rootpage > 0 AND k."key" AND {scope}
      """;

  private Indexes() {}

  static void read(MainSchema schema) throws SQLException {
    Map<String, Draft> drafts = new LinkedHashMap<>();
    schema.forEachRow(
        KEYS,
        (table, row) -> {
          if (row.getString("origin").equals("pk")) {
            table.notePrimaryKeyIndex();
            String column = row.getString("column_name");
            String collation = Ascii.fold(row.getString("coll"));
            if (!collation.equals(table.collation(column))) {
              table.clauses().collatePrimaryKey(column, collation);
            }
            return;
          }
          String name = row.getString("index_name");
          Draft draft = drafts.get(name);
          if (draft == null) {
            draft = new Draft(table, name, row.getBoolean("unique"), row.getString("sql"));
            drafts.put(name, draft);
          }
          draft.addKey(row);
        });
    drafts.values().forEach(Draft::finish);
  }

  private static final class Draft {
    private final Relation table;
    private final Index.Builder index;
    private final List<Index.Key> keys = new ArrayList<>();

    /** Null for a constraint's index. */
    private final @Nullable String sql;

    private List<DdlTerm> ddl = List.of();

    Draft(Relation table, String name, boolean unique, @Nullable String sql) {
      this.table = table;
      this.sql = sql;
      index = Index.builder().name(sql == null ? null : name).unique(unique);
    }

    void addKey(ResultSet row) throws SQLException {
      String column = row.getString("column_name");
      String collation = Ascii.fold(row.getString("coll"));
      Index.Key key =
          column == null ? Index.Key.expression(nextExpression()) : Index.Key.column(column);
      if (column != null && !collation.equals(table.collation(column))) {
        key = key.options("COLLATE " + Identifiers.readable(collation));
      }
      keys.add(key.descending(row.getBoolean("desc")));
    }

    private List<DdlTerm> ddl() {
      if (ddl.isEmpty() && sql != null) {
        ddl = DdlTerm.parse(sql, SqlDialect.SQLITE);
      }
      return ddl;
    }

    private String nextExpression() {
      List<DdlTerm> key = DdlTerm.firstList(ddl()).get(keys.size());
      DdlTerm last = key.get(key.size() - 1);
      boolean directed = last.is("asc") || last.is("desc");
      return table.expression(directed ? key.subList(0, key.size() - 1) : key);
    }

    void finish() {
      if (sql == null) {
        finishUniqueKey();
        return;
      }
      List<DdlTerm> predicate =
          Keywords.mayOccur(List.of("where"), sql) ? DdlTerm.after("where", ddl()) : List.of();
      index.predicate(predicate.isEmpty() ? null : table.expression(predicate));
      addAsIndex();
    }

    /** A constraint has no place for a key's direction or collation, so such a one is an index. */
    private void finishUniqueKey() {
      List<String> columns = keys.stream().map(Index.Key::text).toList();
      String clauses = table.clauses().ofUniqueKey(columns);
      if (keys.stream().anyMatch(key -> key.isDescending() || key.options().isPresent())) {
        index.fact(Fact.KEY_CLAUSES, clauses);
        addAsIndex();
        return;
      }
      Constraint.Builder key = Constraint.builder(Constraint.Kind.UNIQUE).columns(columns);
      table.draft().builder().constraint(key.fact(Fact.KEY_CLAUSES, clauses).build());
    }

    private void addAsIndex() {
      keys.forEach(index::key);
      table.draft().builder().index(index.build());
    }
  }
}
