package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Resolves the items after {@code SELECT}, and leaves out the aliases that say nothing. */
final class SelectList {
  private static final Set<String> UNITS = Keywords.words("year month day hour minute second");

  private final Side side;
  private final NameScope scope;
  private final List<Term> from;
  private final Predicate<String> nameCounts;
  private final Columns columns = new Columns();
  private boolean complete = true;

  /** {@code nameCounts} tells whether anything outside the query can see a column's name. */
  SelectList(Side side, NameScope scope, List<Term> from, Predicate<String> nameCounts) {
    this.from = from;
    this.side = side;
    this.scope = scope;
    this.nameCounts = nameCounts;
  }

  List<Term> resolve(List<Term> items) {
    List<Term> resolved =
        Term.split(items, Term::isComma).stream().map(this::item).map(Term::part).toList();
    if (!complete) {
      scope.dependOnNames();
    }
    return resolved;
  }

  /** The columns that the resolved items give. */
  Columns columns() {
    return complete ? columns : Columns.unknown();
  }

  private List<Term> item(List<Term> item) {
    int length = item.size() - aliasLength(item);
    NameResolver names = new NameResolver(side, scope);
    boolean isStar = item.size() == 3 && item.get(1).isOperator(".") && item.get(2).isOperator("*");
    List<Term> value = isStar ? names.star(item) : names.resolve(item.subList(0, length));
    String key =
        side.lineage()
            .map(lineage -> lineage.ofItem(value, from, scope, side.dialect()))
            .orElseGet(scope::nextKey);
    Term only = value.size() == 1 ? value.get(0) : Term.part(value);
    Referent column =
        only.referent() != null
            ? only.referent()
            : Referent.of(only.isName() ? only.text() : "", key);
    if (length == item.size()) {
      addColumns(item, column, key);
      return value;
    }
    String alias = Term.last(item).text();
    columns.add(column.as(alias, key));
    // To keep a column's name through a rename, an engine adds an alias or takes one away.
    boolean isOwnName = alias.equals(column.name()) || column.knownAs().contains(alias);
    if (!alias.equals(column.name()) || only.referent() != null) {
      scope.addOutput(column.as(alias, column.key()));
    }
    return isOwnName || alias.equals("?column?") || !nameCounts.test(alias)
        ? value
        : List.of(Term.part(value), Term.of(Kind.QUOTED_NAME, alias));
  }

  private void addColumns(List<Term> item, Referent column, String key) {
    Term first = Term.at(item, 0);
    boolean qualified = first.isName() && Term.at(item, 1).isOperator(".");
    int star = qualified ? 2 : 0;
    if (!Term.at(item, star).isOperator("*")) {
      complete &= !first.isWord("columns") && !first.isWord("unnest");
      columns.add(column.as(column.name(), key));
      return;
    }
    Columns all =
        qualified
            ? scope
                .source(List.of(first.text()))
                .map(NameScope.Source::columns)
                .orElseGet(Columns::unknown)
            : scope.columns();
    complete &= all.isComplete() && item.size() == star + 1;
    columns.addAll(
        side.lineage()
            .map(lineage -> lineage.ofStar(all, side.dialect()))
            .orElseGet(() -> all.within(key)));
  }

  /** SQLite keeps an alias that was written without {@code AS}, and Trino prints each one so. */
  private int aliasLength(List<Term> item) {
    Term last = Term.last(item);
    Term before = Term.at(item, item.size() - 2);
    if (!last.isName() || !last.qualifiers().isEmpty()) {
      return 0;
    } else if (before.isWord("as")) {
      return 2;
    }
    boolean continues =
        Keywords.expectsOperand(before) || Set.of("collate", "over", "in").contains(before.word());
    boolean omitsAs =
        side.dialect().omitsAs() && !(side.dialect().hasIntervals() && endsWithAUnit(item));
    return omitsAs && !continues && !Keywords.isReserved(last.word()) ? 1 : 0;
  }

  /** As {@code INTERVAL '1' DAY} does, with or without a sign. */
  private static boolean endsWithAUnit(List<Term> item) {
    return UNITS.contains(Term.last(item).word())
        && (Term.at(item, item.size() - 3).isWord("interval")
            || Term.at(item, item.size() - 4).isWord("interval"))
        && Term.at(item, item.size() - 2).isLiteral();
  }
}
