package io.schemadrift.diff.sql;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells what each column of a view is computed from, through its subqueries and common tables. The
 * resolver keys a source or an output by its place; with a lineage, it keys them by what they hold.
 */
public final class Lineage {
  /** Short keys, so that expressions over expressions do not multiply in length. */
  private final Map<String, String> keys = new HashMap<>();

  private final Map<String, Integer> mentions = new HashMap<>();
  private final Set<TablePair> tables = new LinkedHashSet<>();
  private final List<String> before;
  private final List<String> after;

  /** For a view whose query and columns both sides know. */
  public Lineage(TablePair view, Renames renames) {
    before = trace(view.before(), Side.before(view, renames).tracing(this));
    after = trace(view.after(), Side.after(view, renames).tracing(this));
  }

  /** A key for each earlier column, equal for equal expressions. Empty if that cannot be told. */
  public List<String> before() {
    return before;
  }

  /** The same for each later column. */
  public List<String> after() {
    return after;
  }

  /** The tables and views on whose renames the keys depend. */
  public Collection<TablePair> tables() {
    return tables;
  }

  private List<String> trace(Table view, Side side) {
    List<Term> query = side.parse(view.viewDefinition().value().orElseThrow());
    mentions.clear();
    count(query);
    Columns columns = new QueryResolver(side, NameScope.outermost(side)).asTable(query).columns();
    boolean reshaped = mentions.containsKey("pivot") || mentions.containsKey("unpivot");
    // By place, since a list after the view's name overrides the query's aliases.
    return !reshaped && columns.isComplete() && columns.list().size() == view.columns().size()
        ? columns.list().stream().map(Referent::key).toList()
        : List.of();
  }

  private void count(List<Term> terms) {
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      boolean isDefined =
          Term.at(terms, i + 1).isWord("as") && Term.at(terms, i + 2).isParentheses();
      if (term.isName() && !isDefined && !Term.at(terms, i - 1).isWord("as")) {
        mentions.merge(term.text(), 1, Integer::sum);
      }
      count(term.children());
    }
  }

  void reads(TablePair table) {
    tables.add(table);
  }

  /** An alias counts only where it tells two readings of one table apart. */
  String ofSource(Term name, String table, String alias) {
    return key(table + (mentions.getOrDefault(name.text(), 0) > 1 ? " " + alias : ""));
  }

  /** The key of a resolved item of a select list. */
  String ofItem(List<Term> value, List<Term> from, NameScope scope, Dialect dialect) {
    // What count(*) or an unknown name stands for depends on all the sources.
    boolean standsAlone = scope.columns().isComplete() && namesAColumn(value);
    return key(
        canonical(value, dialect) + (standsAlone ? "" : " " + key(canonical(from, dialect))));
  }

  /** The columns of a star, with the keys that they would have if they were listed. */
  Columns ofStar(Columns columns, Dialect dialect) {
    return Columns.of(
        columns.list().stream()
            .map(c -> c.as(c.name(), key(canonical(List.of(Term.of(c)), dialect))))
            .toList());
  }

  /** A column of a set operation is computed from that column of every arm. */
  Columns ofArms(Columns first, Columns next) {
    if (!first.isComplete() || !next.isComplete() || first.list().size() != next.list().size()) {
      return Columns.unknown();
    }
    List<Referent> both = new ArrayList<>();
    for (Referent column : first.list()) {
      String other = next.list().get(both.size()).key();
      both.add(column.as(column.name(), key(column.key() + " and " + other)));
    }
    return Columns.of(both);
  }

  private static boolean namesAColumn(List<Term> terms) {
    return terms.stream()
        .anyMatch(term -> term.referent() != null || namesAColumn(term.children()));
  }

  private static String canonical(List<Term> resolved, Dialect dialect) {
    return new CanonicalText(dialect).of(SqlNormaliser.forComparison(resolved, dialect));
  }

  private String key(String text) {
    return keys.computeIfAbsent(text, unseen -> "$" + keys.size() + ";");
  }
}
