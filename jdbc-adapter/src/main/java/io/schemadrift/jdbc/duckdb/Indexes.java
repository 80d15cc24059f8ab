package io.schemadrift.jdbc.duckdb;

import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.SqlDialect;
import java.sql.SQLException;
import java.util.List;

/** Reads indexes from their DDL, since the catalog gives the keys only as one string. */
final class Indexes {
  private static final String INDEXES =
      """
      SELECT table_oid, index_name, is_unique, sql, comment
      FROM duckdb_indexes()
      WHERE sql IS NOT NULL AND {scope}
      """;

  private Indexes() {}

  static void read(CurrentDatabase database) throws SQLException {
    database.forEachRow(
        INDEXES,
        (table, row) -> {
          List<DdlTerm> ddl = DdlTerm.parse(row.getString("sql"), SqlDialect.PLAIN);
          Index.Builder index =
              Index.builder().name(row.getString("index_name")).unique(row.getBoolean("is_unique"));
          DdlTerm.firstList(ddl).forEach(key -> index.key(key(table, key)));
          List<DdlTerm> method = DdlTerm.after("using", ddl);
          if (!method.isEmpty() && !method.get(0).is("art")) {
            index.method(Ascii.fold(method.get(0).value()));
          }
          table
              .draft()
              .builder()
              .index(index.fact(Fact.KEY_COMMENT, row.getString("comment")).build());
        });
  }

  /** DuckDB takes a direction and does not keep it. */
  private static Index.Key key(Relation table, List<DdlTerm> terms) {
    if (terms.size() == 1 && terms.get(0).isGroup()) {
      return key(table, terms.get(0).children());
    }
    return terms.size() == 1 && terms.get(0).isName()
        ? Index.Key.column(table.column(terms.get(0).value()))
        : Index.Key.expression(DdlTerm.text(terms));
  }
}
