package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.jdbc.catalog.Identifiers;
import io.schemadrift.model.sql.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a table's rules do on a conflict, and how its primary key compares. */
final class KeyClauses {
  private final List<String> ofPrimaryKey = new ArrayList<>();
  private final Map<List<String>, String> ofUniqueKeys = new HashMap<>();
  private final Set<String> replacingNull = new HashSet<>();

  /** Reads the definition of a column or of table constraints. ABORT is the default. */
  void read(List<DdlTerm> definition) {
    String rule = "";
    List<String> columns = List.of(Ascii.fold(definition.get(0).value()));
    for (int i = 0; i + 2 < definition.size(); i++) {
      DdlTerm term = definition.get(i);
      DdlTerm next = definition.get(i + 1);
      if (term.is("primary")
          || term.is("unique")
          || term.is("check")
          || (term.is("not") && next.is("null"))) {
        rule = term.value().toLowerCase(Locale.ROOT);
        if (term.is("unique") && next.isGroup()) {
          columns =
              DdlTerm.firstList(List.of(next)).stream()
                  .map(key -> Ascii.fold(key.get(0).value()))
                  .toList();
        }
      } else if (term.is("on") && next.is("conflict") && !definition.get(i + 2).is("abort")) {
        add(rule, columns, definition.get(i + 2).value().toUpperCase(Locale.ROOT));
      }
    }
  }

  private void add(String rule, List<String> columns, String resolution) {
    if (rule.equals("primary")) {
      ofPrimaryKey.add("ON CONFLICT " + resolution);
    } else if (rule.equals("unique")) {
      ofUniqueKeys.put(columns, "ON CONFLICT " + resolution);
    } else if (rule.equals("not") && resolution.equals("REPLACE")) {
      replacingNull.addAll(columns);
    }
  }

  /** Notes that the primary key compares a column otherwise than the column itself does. */
  void collatePrimaryKey(String column, String collation) {
    ofPrimaryKey.add(Identifiers.readable(column) + " COLLATE " + Identifiers.readable(collation));
  }

  @Nullable String ofPrimaryKey() {
    return ofPrimaryKey.isEmpty() ? null : String.join(", ", ofPrimaryKey);
  }

  @Nullable String ofUniqueKey(List<String> columns) {
    return ofUniqueKeys.get(columns.stream().map(Ascii::fold).toList());
  }

  boolean replacesNull(String column) {
    return !replacingNull.isEmpty() && replacingNull.contains(Ascii.fold(column));
  }
}
