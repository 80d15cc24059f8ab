package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.SqlDialect;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Names the tables in which SQLite's own modules keep a virtual table's rows. {@code
 * pragma_table_list} would not do: its answer depends on the modules that a connection has loaded.
 */
final class ShadowTables {
  private static final String VIRTUAL_TABLES =
      """
      SELECT name AS name, sql AS sql
      FROM main.sqlite_master
      WHERE type = 'table' AND coalesce(rootpage, 0) = 0
      """;

  private ShadowTables() {}

  /** The names, folded. */
  static Set<String> read(CatalogSession session) throws SQLException {
    Set<String> names = new HashSet<>();
    session.query(
        VIRTUAL_TABLES,
        row -> {
          String owner = Ascii.fold(row.getString("name"));
          List<DdlTerm> module =
              DdlTerm.after("using", DdlTerm.parse(row.getString("sql"), SqlDialect.SQLITE));
          for (String suffix : suffixes(module)) {
            if (!(suffix.equals("content") && hasExternalContent(module))) {
              names.add(owner + "_" + suffix);
            }
          }
        });
    return names;
  }

  private static List<String> suffixes(List<DdlTerm> module) {
    return switch (module.isEmpty() ? "" : Ascii.fold(module.get(0).value())) {
      case "fts3", "fts4" -> List.of("content", "segments", "segdir", "docsize", "stat");
      case "fts5" -> List.of("content", "data", "idx", "docsize", "config");
      case "rtree", "rtree_i32", "geopoly" -> List.of("node", "parent", "rowid");
      default -> List.of();
    };
  }

  private static boolean hasExternalContent(List<DdlTerm> module) {
    return DdlTerm.firstList(module).stream()
        .anyMatch(
            option ->
                option.size() > 2
                    && option.get(0).is("content")
                    && option.get(1).is("=")
                    && !option.get(2).value().isEmpty());
  }
}
