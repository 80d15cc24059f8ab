package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Resolves the names of a query: its common tables, each {@code SELECT} and their clauses. */
record QueryResolver(Side side, NameScope outer) {
  private static final Set<String> AFTER_THE_ITEMS =
      Stream.concat(Stream.of("from"), Keywords.CLAUSES.stream())
          .collect(Collectors.toUnmodifiableSet());
  private static final Set<String> AFTER_A_UNION = Keywords.words("order limit offset fetch");

  /** A query with its names resolved, and the columns that it gives. */
  record Query(List<Term> terms, Columns columns) {}

  static boolean isQuery(List<Term> terms) {
    Term first = Term.at(terms, 0);
    return first.isWord("select")
        || first.isWord("with")
        || first.isWord("values")
        || (first.isParentheses()
            && terms.stream().anyMatch(term -> Keywords.SET_OPERATORS.contains(term.word())));
  }

  /**
   * A view's query. A column of the view that was renamed is a change of its own, and without
   * {@code withInnerNames} so is the alias that a subquery gives it.
   */
  static List<Term> ofView(List<Term> terms, Side side, boolean withInnerNames) {
    NameScope view = side.ownScope();
    Predicate<String> keptItsName =
        name -> view.column(name).filter(column -> column.knownAs().size() > 1).isEmpty();
    NameScope scope = NameScope.outermost(side, withInnerNames ? name -> true : keptItsName);
    List<Term> resolved = new QueryResolver(side, scope).resolve(terms, keptItsName).terms();
    return !withInnerNames && scope.dependsOnNames() ? ofView(terms, side, true) : resolved;
  }

  /** A subquery in an expression, where the names of its columns mean nothing. */
  List<Term> asValue(List<Term> terms) {
    return resolve(terms, name -> false).terms();
  }

  Query asTable(List<Term> terms) {
    return resolve(terms, outer::innerNameCounts);
  }

  private Query resolve(List<Term> terms, Predicate<String> nameCounts) {
    Cursor cursor = new Cursor(terms);
    List<Term> resolved = new ArrayList<>();
    QueryResolver body =
        cursor.skip("with") ? new QueryResolver(side, outer.inner()).with(cursor, resolved) : this;
    List<Term> firstArm = cursor.until(Keywords.SET_OPERATORS);
    // DuckDB's UNION BY NAME lines the columns up by what they are called.
    boolean byName = hasUnionByName(terms);
    Query first = body.arm(firstArm, byName ? name -> true : nameCounts);
    resolved.addAll(first.terms());
    Columns columns = first.columns();
    while (cursor.hasMore()) {
      resolved.add(cursor.take());
      cursor.copy(resolved, "all", "distinct", "by", "name");
      Cursor arm = new Cursor(cursor.until(Keywords.SET_OPERATORS));
      List<Term> select = arm.until(AFTER_A_UNION);
      List<Term> order = byPosition(arm.rest(), first.columns());
      // The first arm names the columns, though SQLite can sort by the alias of a later one.
      Set<String> sortedBy = order.stream().map(Term::text).collect(Collectors.toSet());
      Query next = body.arm(select, byName ? name -> true : sortedBy::contains);
      if (side.lineage().isPresent()) {
        columns = side.lineage().get().ofArms(columns, next.columns());
      }
      resolved.addAll(next.terms());
      resolved.addAll(order);
    }
    return new Query(resolved, byName ? Columns.unknown() : columns);
  }

  private static boolean hasUnionByName(List<Term> terms) {
    return IntStream.range(2, terms.size())
        .anyMatch(
            i ->
                terms.get(i).isWord("name")
                    && terms.get(i - 1).isWord("by")
                    && Set.of("union", "all", "distinct").contains(terms.get(i - 2).word()));
  }

  /** The {@code ORDER BY} of a union, with the place of each column for its name. */
  private List<Term> byPosition(List<Term> order, Columns columns) {
    List<Term> resolved = new ArrayList<>();
    for (Term term : order) {
      boolean startsKey = Term.last(resolved).isComma() || Term.last(resolved).isWord("by");
      int place =
          startsKey && term.isName()
              ? columns.find(term.text(), side.dialect()).map(columns.list()::indexOf).orElse(-1)
              : -1;
      resolved.add(place < 0 ? term : Term.of(Kind.NUMBER, String.valueOf(place + 1)));
    }
    return resolved;
  }

  /** Reads the common tables after {@code WITH} into this resolver's scope. */
  private QueryResolver with(Cursor cursor, List<Term> resolved) {
    resolved.add(Term.of(Kind.WORD, "with"));
    boolean recursive = cursor.peek().isWord("recursive");
    cursor.copy(resolved, "recursive");
    do {
      Term name = cursor.take();
      Term list = cursor.peek().isParentheses() ? cursor.take() : Term.group("(", List.of());
      // H2 lists the columns of every common table.
      List<Term> counted =
          list.children().stream()
              .map(term -> outer.innerNameCounts(term.text()) ? term : Term.part(List.of()))
              .toList();
      resolved.addAll(List.of(name, list.withChildren(counted)));
      resolved.addAll(cursor.until(Set.of("as")));
      cursor.copy(resolved, "as", "not", "materialized");
      if (recursive) {
        outer.addCommonTable(name.text(), Columns.unknown());
      }
      if (cursor.peek().isParentheses()) {
        Query query = asTable(cursor.take().children());
        resolved.add(Term.group("(", query.terms()));
        outer.addCommonTable(name.text(), query.columns().calledBy(list.children()));
      }
    } while (cursor.peek().isComma() && resolved.add(cursor.take()));
    return this;
  }

  private Query arm(List<Term> terms, Predicate<String> nameCounts) {
    Cursor cursor = new Cursor(terms);
    if (cursor.skip("select")) {
      return select(cursor, nameCounts);
    } else if (!cursor.peek().isParentheses()) {
      return new Query(new NameResolver(side, outer).resolve(terms), Columns.unknown());
    }
    Query inner = resolve(cursor.take().children(), nameCounts);
    List<Term> resolved = new ArrayList<>(List.of(Term.group("(", inner.terms())));
    resolved.addAll(byPosition(cursor.rest(), inner.columns()));
    return new Query(resolved, inner.columns());
  }

  private Query select(Cursor cursor, Predicate<String> nameCounts) {
    NameScope scope = outer.inner();
    NameResolver names = new NameResolver(side, scope);
    List<Term> resolved = new ArrayList<>(List.of(Term.of(Kind.WORD, "select")));
    Cursor items = new Cursor(cursor.until(AFTER_THE_ITEMS));
    List<Term> from =
        cursor.skip("from")
            ? new FromClause(side, scope).resolve(cursor.until(Keywords.CLAUSES))
            : List.of();
    items.copy(resolved, "all", "distinct");
    List<Term> distinctOn = items.skip("on") ? List.of(items.take()) : List.of();
    SelectList list = new SelectList(side, scope, from, nameCounts);
    resolved.add(Term.part(list.resolve(items.rest())));
    resolved.add(Term.part(from));
    while (cursor.hasMore()) {
      if (!cursor.peek().isWord("where")) {
        scope.letOutputsWin();
      }
      resolved.add(cursor.take());
      resolved.add(Term.part(names.resolve(cursor.until(Keywords.CLAUSES))));
    }
    scope.letOutputsWin();
    resolved.add(Term.part(names.resolve(distinctOn)));
    return new Query(resolved, list.columns());
  }
}
