package io.schemadrift.jdbc.duckdb;

import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.SqlDialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table or view being read, with what only its DDL says. */
final class Relation {
  private final TableDraft draft;
  private final String qualifiedName;
  private final Map<String, String> collations = new HashMap<>();
  private final Map<String, String> generations = new HashMap<>();
  private final Map<String, String> comments = new HashMap<>();
  private final List<String> columns = new ArrayList<>();

  Relation(TableDraft draft, String qualifiedName, String sql) {
    this.draft = draft;
    this.qualifiedName = qualifiedName;
    draft
        .builder()
        .fact(Fact.NAME_IGNORES_CASE, Fact.ASCII)
        .fact(Fact.COLUMNS_IGNORE_CASE, Fact.ASCII);
    if (isView()) {
      draft.builder().knows(Fact.TAKES_WRITES);
      List<DdlTerm> query = DdlTerm.after("as", DdlTerm.parse(sql, SqlDialect.PLAIN));
      if (!query.isEmpty()) {
        draft.builder().viewDefinition(Observed.of(DdlTerm.text(query)));
      }
    } else {
      draft.builder().trait(Table.Trait.FIXED_COLUMN_ORDER, true);
      if (sql.contains(" GENERATED ") || sql.contains(" COLLATE ")) {
        DdlTerm.firstList(DdlTerm.parse(sql, SqlDialect.PLAIN)).forEach(this::readClauses);
      }
    }
  }

  private void readClauses(List<DdlTerm> definition) {
    String column = definition.get(0).value();
    List<DdlTerm> generation = DdlTerm.after("as", definition);
    if (!generation.isEmpty() && generation.get(0).isGroup()) {
      generations.put(column, DdlTerm.text(generation.get(0).children()));
    }
    // A chain, such as nocase.noaccent, has no spaces in it.
    List<DdlTerm> collation = DdlTerm.after("collate", definition);
    if (!collation.isEmpty()) {
      int end = 1;
      while (end < collation.size() && !collation.get(end).spaced()) {
        end++;
      }
      collations.put(column, Ascii.fold(DdlTerm.text(collation.subList(0, end))));
    }
  }

  TableDraft draft() {
    return draft;
  }

  /** The name with its database and schema, quoted. */
  String qualifiedName() {
    return qualifiedName;
  }

  boolean isView() {
    return draft.kind() == Table.Kind.VIEW;
  }

  Observed<String> collation(String column) {
    return Observed.of(collations.get(column));
  }

  @Nullable String generation(String column) {
    return generations.get(column);
  }

  void noteColumn(String column, @Nullable String comment) {
    columns.add(column);
    if (comment != null) {
      comments.put(column, comment);
    }
  }

  Observed<String> comment(String column) {
    return TableDraft.comment(comments.get(column));
  }

  /** The column's own name, for one that DDL gives in any case. */
  String column(String typed) {
    return asDeclared(typed, columns);
  }

  static String asDeclared(String typed, List<String> declared) {
    String folded = Ascii.fold(typed);
    return declared.stream()
        .filter(name -> Ascii.fold(name).equals(folded))
        .findFirst()
        .orElse(typed);
  }
}
