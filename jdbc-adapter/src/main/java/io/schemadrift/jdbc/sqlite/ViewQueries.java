package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.Ascii;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads each view's query from its DDL. Only one with double quotes needs more than that. */
final class ViewQueries {
  private static final String RELATIONS =
      "SELECT name FROM main.sqlite_master WHERE type IN ('table', 'view')";
  private static final String COLUMNS = "SELECT name FROM pragma_table_xinfo(?, 'main')";

  private final CatalogSession session;
  private final Set<String> relations = new HashSet<>();
  private final Map<String, List<String>> columns = new HashMap<>();

  private ViewQueries(CatalogSession session) {
    this.session = session;
  }

  static void read(MainSchema schema) throws SQLException {
    ViewQueries queries = new ViewQueries(schema.session());
    for (Relation relation : schema.relations()) {
      if (relation.draft().kind() == Table.Kind.VIEW) {
        relation.draft().builder().viewDefinition(queries.of(relation));
      }
    }
  }

  private Observed<String> of(Relation view) throws SQLException {
    List<DdlTerm> query = DdlTerm.after("as", view.ddl());
    Set<String> names = new HashSet<>();
    Set<String> ambiguous = new HashSet<>();
    collect(query, names, ambiguous);
    if (names.containsAll(ambiguous)) {
      return Observed.of(DdlTerm.text(query));
    }
    if (!view.draft().hasColumns()) {
      // The tables that would tell its names from its strings may be gone.
      return Observed.unknown();
    }
    if (relations.isEmpty()) {
      session.query(RELATIONS, row -> relations.add(Ascii.fold(row.getString(1))));
    }
    for (String name : Stream.concat(names.stream(), ambiguous.stream()).toList()) {
      if (relations.contains(name)) {
        names.add(name);
        names.addAll(columnsOf(name));
      }
    }
    return Observed.of(DdlTerm.text(DoubleQuotes.resolve(query, names::contains)));
  }

  private static void collect(List<DdlTerm> terms, Set<String> names, Set<String> ambiguous) {
    for (int i = 0; i < terms.size(); i++) {
      DdlTerm term = terms.get(i);
      if (term.isName()) {
        (DoubleQuotes.isAmbiguous(terms, i) ? ambiguous : names).add(Ascii.fold(term.value()));
      }
      collect(term.children(), names, ambiguous);
    }
  }

  private List<String> columnsOf(String relation) throws SQLException {
    if (!columns.containsKey(relation)) {
      List<String> found = new ArrayList<>(List.of("rowid"));
      try {
        session.query(COLUMNS, List.of(relation), row -> found.add(Ascii.fold(row.getString(1))));
      } catch (SQLException e) {
        // The view works, so a broken relation only shares its name with something in it.
        if (!ResultCodes.isUnresolved(e)) {
          throw e;
        }
      }
      columns.put(relation, found);
    }
    return columns.getOrDefault(relation, List.of());
  }
}
