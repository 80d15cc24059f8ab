package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.SqlDialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table or view being read, with what only its DDL says. */
final class Relation {
  /** Every clause that is read here, or by {@link KeyClauses}, needs one of these. */
  private static final List<String> CLAUSE_WORDS =
      List.of(
          "as", "autoincrement", "check", "collate", "conflict", "deferrable", "strict", "without");

  private final TableDraft draft;
  private final String sql;
  private final Map<String, String> collations = new HashMap<>();
  private final Map<String, String> generations = new HashMap<>();
  private final List<Boolean> deferredKeys = new ArrayList<>();
  private final KeyClauses clauses = new KeyClauses();
  private @Nullable Set<String> names;
  private boolean autoincrement;
  private boolean primaryKeyIndexed;

  Relation(TableDraft draft, String sql) {
    this.draft = draft;
    this.sql = sql;
    // SQLite has nowhere to keep a comment, so the lack of one says nothing.
    draft.builder().comment(Observed.unknown());
    if (draft.kind() == Table.Kind.TABLE) {
      draft.builder().trait(Table.Trait.FIXED_COLUMN_ORDER, true);
      List<DdlTerm> ddl = Keywords.mayOccur(CLAUSE_WORDS, sql) ? ddl() : List.of();
      readOptions(ddl.stream().dropWhile(term -> !term.isGroup()).toList());
      List<List<DdlTerm>> definitions = DdlTerm.firstList(ddl);
      names = definitions.isEmpty() ? null : namesIn(definitions);
      definitions.forEach(this::readClauses);
      definitions.forEach(clauses::read);
    } else if (draft.kind() == Table.Kind.FOREIGN_TABLE) {
      readModule(DdlTerm.after("using", ddl()));
    }
  }

  private void readOptions(List<DdlTerm> tail) {
    draft
        .builder()
        .fact(Fact.STRICT, TableDraft.flag(tail.stream().anyMatch(term -> term.is("strict"))))
        .fact(
            Fact.WITHOUT_ROWID,
            TableDraft.flag(tail.stream().anyMatch(term -> term.is("without"))));
  }

  /** An argument without an equals sign is a column, and is compared as one. */
  private void readModule(List<DdlTerm> call) {
    String settings =
        DdlTerm.firstList(call).stream()
            .filter(argument -> argument.size() > 2 && argument.get(1).is("="))
            .map(
                argument ->
                    Ascii.fold(argument.get(0).value())
                        + "="
                        + argument.stream()
                            .skip(2)
                            .map(DdlTerm::value)
                            .collect(Collectors.joining(" ")))
            .sorted()
            .collect(Collectors.joining(", ", "(", ")"));
    draft.builder().fact(Fact.MODULE, Ascii.fold(call.get(0).value()) + settings);
  }

  private static Set<String> namesIn(List<List<DdlTerm>> definitions) {
    Set<String> names = new HashSet<>(List.of("rowid", "oid", "_rowid_"));
    definitions.stream()
        .filter(definition -> !isTableConstraint(definition.get(0)))
        .forEach(column -> names.add(Ascii.fold(column.get(0).value())));
    return names;
  }

  private static boolean isTableConstraint(DdlTerm first) {
    return first.is("constraint")
        || first.is("primary")
        || first.is("unique")
        || first.is("check")
        || first.is("foreign");
  }

  /** The words looked for are reserved, so none of them is a bare name. */
  private void readClauses(List<DdlTerm> definition) {
    String column = definition.get(0).value();
    for (int i = 0; i < definition.size(); i++) {
      DdlTerm term = definition.get(i);
      DdlTerm next = definition.get(Math.min(i + 1, definition.size() - 1));
      if (term.is("check")) {
        boolean named = i > 1 && definition.get(i - 2).is("constraint");
        draft
            .builder()
            .constraint(
                Constraint.builder(Constraint.Kind.CHECK)
                    .name(named ? definition.get(i - 1).value() : null)
                    .expression(expression(next.children()))
                    .build());
      } else if (term.is("as")) {
        generations.put(column, expression(next.children()));
      } else if (term.is("collate")) {
        collations.put(column, Ascii.fold(next.value()));
      } else if (term.is("references")) {
        deferredKeys.add(false);
      } else if (term.is("deferrable") && !deferredKeys.isEmpty()) {
        boolean deferred =
            i > 0
                && !definition.get(i - 1).is("not")
                && i + 2 < definition.size()
                && definition.get(i + 2).is("deferred");
        deferredKeys.set(deferredKeys.size() - 1, deferred);
      } else if (term.is("autoincrement")
          || term.children().stream().anyMatch(child -> child.is("autoincrement"))) {
        autoincrement = true;
      }
    }
  }

  KeyClauses clauses() {
    return clauses;
  }

  TableDraft draft() {
    return draft;
  }

  List<DdlTerm> ddl() {
    return DdlTerm.parse(sql, SqlDialect.SQLITE);
  }

  /** The text of an expression over this table's columns. */
  String expression(List<DdlTerm> terms) {
    if (names == null) {
      names = namesIn(DdlTerm.firstList(ddl()));
    }
    return DdlTerm.text(DoubleQuotes.resolve(terms, names::contains));
  }

  /** The column's collation, folded. */
  String collation(String column) {
    return collations.getOrDefault(column, Types.DEFAULT_COLLATION);
  }

  @Nullable String generation(String column) {
    return generations.get(column);
  }

  /**
   * SQLite numbers foreign keys from the last one declared. DDL that was not parsed defers none.
   */
  boolean isDeferred(int foreignKey) {
    return !deferredKeys.isEmpty() && deferredKeys.get(deferredKeys.size() - 1 - foreignKey);
  }

  boolean hasAutoincrement() {
    return autoincrement;
  }

  void notePrimaryKeyIndex() {
    primaryKeyIndexed = true;
  }

  /** A primary key needs no index exactly when it is another name for the rowid. */
  boolean isKeyedByRowid() {
    return !primaryKeyIndexed;
  }
}
