package io.schemadrift.diff.sql;

import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves the sources after {@code FROM}, adds them to a scope, and leaves out their aliases. */
record FromClause(Side side, NameScope scope) {
  private static final Set<String> NO_ALIASES =
      Keywords.words("with for use force ignore indexed tablesample partition pivot unpivot at");

  List<Term> resolve(List<Term> terms) {
    Cursor cursor = new Cursor(terms);
    List<Term> resolved = new ArrayList<>();
    int left = scope.columns().list().size();
    int right = left;
    source(cursor, resolved);
    while (cursor.hasMore()) {
      Term term = cursor.take();
      resolved.add(term);
      if (Keywords.READ_NAMES.contains(term.word())) {
        scope.dependOnNames();
      }
      if (term.isComma() || term.isWord("join") || term.isWord("straight_join")) {
        right = scope.columns().list().size();
        source(cursor, resolved);
      } else if (term.isWord("on")) {
        resolved.add(Term.part(names().resolve(cursor.until(Keywords.JOINS, Term::isComma))));
      } else if (term.isWord("using") && cursor.peek().isParentheses()) {
        resolved.add(Term.part(using(cursor.take().children(), left, right)));
        right = left;
      }
    }
    return resolved;
  }

  private NameResolver names() {
    return new NameResolver(side, scope);
  }

  private void source(Cursor cursor, List<Term> resolved) {
    cursor.copy(resolved, "lateral", "only");
    int start = scope.columns().list().size();
    Term first = cursor.take();
    String key =
        side.lineage().map(lineage -> traced(first, cursor, lineage)).orElseGet(scope::nextKey);
    String schema = "";
    Columns columns;
    if (first.isParentheses() && !isSubquery(first)) {
      resolved.add(first.withChildren(resolve(first.children())));
      if (!hasAlias(cursor)) {
        return;
      }
      columns = Columns.of(scope.columns().removeFrom(start));
      columns = scope.columns().isComplete() ? columns : Columns.unknown();
    } else if (first.isParentheses()) {
      QueryResolver.Query query = new QueryResolver(side, scope).asTable(first.children());
      resolved.add(first.withChildren(query.terms()));
      columns = query.columns().within(key);
    } else if (!first.isName() || cursor.peek().isParentheses()) {
      resolved.addAll(
          names().resolve(first.isName() ? List.of(first, cursor.take()) : List.of(first)));
      cursor.copy(resolved, "with", "ordinality");
      columns = Columns.unknown();
    } else if (first.qualifiers().isEmpty() && scope.commonTable(first.text()).isPresent()) {
      resolved.add(first);
      columns = scope.commonTable(first.text()).orElseThrow().within(key);
    } else {
      resolved.add(Term.of(side.table(first)));
      schema = side.schemaOf(first);
      columns = side.columnsOf(first, key);
    }
    boolean aliased = hasAlias(cursor);
    cursor.skip("as");
    String name = aliased ? cursor.take().text() : first.text();
    if (aliased && cursor.peek().isParentheses()) {
      // PostgreSQL writes such a list itself, to keep a join working when columns change.
      Term list = cursor.take();
      columns = columns.calledBy(list.children());
      if (!columns.isComplete()) {
        resolved.add(list);
      }
    }
    scope.add(name, new NameScope.Source(key, schema, aliased || schema.isEmpty(), columns));
  }

  private String traced(Term source, Cursor rest, Lineage lineage) {
    String alias =
        hasAlias(rest) ? (rest.peek().isWord("as") ? rest.peekSecond() : rest.peek()).text() : "";
    if (!source.isName() || rest.peek().isParentheses()) {
      return alias.isEmpty() ? scope.nextKey() : Quotes.name(alias);
    }
    return lineage.ofSource(source, side.table(source).key(), alias);
  }

  private static boolean isSubquery(Term brackets) {
    List<Term> inner = brackets.children();
    return QueryResolver.isQuery(inner)
        || (inner.size() == 1 && inner.get(0).isParentheses() && isSubquery(inner.get(0)));
  }

  private static boolean hasAlias(Cursor cursor) {
    String word = cursor.peek().word();
    return word.equals("as")
        || (cursor.peek().isName()
            && !Keywords.isReserved(word)
            && !Keywords.JOINS.contains(word)
            && !NO_ALIASES.contains(word));
  }

  /** Merges the columns that a join's two sides share, which most engines then put first. */
  private List<Term> using(List<Term> list, int left, int right) {
    Columns visible = scope.columns();
    Columns ofRight = Columns.of(visible.removeFrom(right));
    Columns ofLeft = Columns.of(visible.removeFrom(left));
    List<Term> resolved = new ArrayList<>();
    Set<Referent> merged = new HashSet<>();
    Map<Referent, Referent> inPlace = new HashMap<>();
    for (Term name : list) {
      Optional<Referent> first = ofLeft.find(name.text(), side.dialect());
      Optional<Referent> second = ofRight.find(name.text(), side.dialect());
      if (name.isName() && first.isPresent() && second.isPresent()) {
        merged.addAll(List.of(first.get(), second.get()));
        Referent both = first.get().or(second.get());
        if (side.dialect().keepsJoinedColumnsInPlace()) {
          inPlace.put(first.get(), both);
        } else {
          visible.add(both);
        }
        resolved.add(Term.of(both));
      } else {
        resolved.add(name);
      }
    }
    Stream.concat(ofLeft.list().stream(), ofRight.list().stream())
        .map(column -> inPlace.getOrDefault(column, column))
        .filter(column -> !merged.contains(column))
        .forEach(visible::add);
    return resolved;
  }
}
