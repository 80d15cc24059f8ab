package io.schemadrift.diff.sql;

import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.Renames.NamePair;
import io.schemadrift.diff.sql.Term.Kind;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** Decides whether two SQL texts of one table mean the same, once renames are followed. */
public final class SqlEquivalence {
  private final TablePair pair;
  private final Renames renames;

  public SqlEquivalence(TablePair pair, Renames renames) {
    this.pair = pair;
    this.renames = renames;
  }

  /** The columns of {@code table} that an expression names. */
  public static List<String> columnsIn(String expression, Table table) {
    return namesIn(TermParser.parse(expression), new ArrayList<>()).stream()
        .flatMap(name -> table.findColumn(name).stream())
        .map(Column::name)
        .toList();
  }

  private static List<String> namesIn(List<Term> terms, List<String> names) {
    for (Term term : terms) {
      if (term.isName()) {
        names.add(term.text());
      }
      namesIn(term.children(), names);
    }
    return names;
  }

  /** For a default, check, index or partition expression over the table's own columns. */
  public boolean sameExpression(String before, String after) {
    if (before.equals(after) && pair.columns().isEmpty()) {
      return true;
    }
    Set<NamePair> renamed = renames.within(List.of(pair.before().name().table()));
    if (before.equals(after) && renamed.isEmpty()) {
      return true;
    }
    Walk walk = new Walk(renamed, true);
    return walk.same(
        SqlNormaliser.expression(before, pair.before()),
        SqlNormaliser.expression(after, pair.after()));
  }

  /** For a condition that names no column, such as a domain's check. */
  public boolean sameCondition(String before, String after) {
    return before.equals(after)
        || new Walk(Set.of(), false)
            .same(SqlNormaliser.expression(before), SqlNormaliser.expression(after));
  }

  /** For a view's query, which follows the renames of the tables that it names. */
  public boolean sameQuery(String before, String after) {
    if (before.equals(after)) {
      return true;
    }
    List<Term> earlier = SqlNormaliser.query(before);
    List<String> named = namesIn(earlier, new ArrayList<>(List.of(pair.before().name().table())));
    return new Walk(renames.within(named), false).same(earlier, SqlNormaliser.query(after));
  }

  /** Goes through two lists of terms in step. */
  private final class Walk {
    private final Set<NamePair> renamed;
    private final boolean overOwnColumns;
    private final Map<String, String> madeUpAliases = new HashMap<>();

    Walk(Set<NamePair> renamed, boolean overOwnColumns) {
      this.renamed = renamed;
      this.overOwnColumns = overOwnColumns;
    }

    boolean same(List<Term> before, List<Term> after) {
      int i = 0;
      int j = 0;
      while (i < before.size() && j < after.size()) {
        Term was = before.get(i++);
        Term is = after.get(j++);
        boolean isCall = i < before.size() && before.get(i).isParentheses();
        boolean isField = i > 1 && before.get(i - 2).isOperator(".");
        boolean isMadeUpAlias =
            i > 1
                && before.get(i - 2).isParentheses()
                && isMadeUp(was.text())
                && isMadeUp(is.text());
        if (isMadeUpAlias
            ? !sameAlias(was.text(), is.text())
            : !sameTerm(was, is, overOwnColumns && !isCall && !isField)) {
          return false;
        }
        if (was.isWord("where")) {
          Conjunction earlier = Conjunction.read(before, i);
          Conjunction later = Conjunction.read(after, j);
          if (!sameInAnyOrder(earlier.conditions(), later.conditions())) {
            return false;
          }
          i = earlier.end();
          j = later.end();
          continue;
        }
        TablePair table = overOwnColumns || isCall ? null : renames.tableNamed(was).orElse(null);
        if (table != null) {
          TableAlias earlier = TableAlias.read(before, i - 1);
          TableAlias later = TableAlias.read(after, j - 1);
          // An engine leaves out an alias that has become the table's own name.
          boolean calledAlike = sameName(earlier.name(), later.name());
          boolean listsColumns = !earlier.columns().isEmpty() || !later.columns().isEmpty();
          if (listsColumns && !(calledAlike && earlier.namesColumnsLike(later, table))) {
            return false;
          }
          if (calledAlike) {
            i = earlier.end();
            j = later.end();
            continue;
          }
        }
        if (!overOwnColumns && TableAlias.isJoin(was)) {
          TableAlias earlier = TableAlias.read(before, i - 1);
          TableAlias later = TableAlias.read(after, j - 1);
          if (earlier.end() > i && later.end() > j) {
            if (!sameName(earlier.name(), later.name()) || !earlier.differsOnlyInLength(later)) {
              return false;
            }
            i = earlier.end();
            j = later.end();
          }
        }
        // To keep a view's column as it is named, an engine adds an alias or takes one away.
        if (!hasAlias(before, i)
            && aliasFits(after, j, was, (alias, name) -> sameName(name, alias))) {
          j += 2;
        } else if (!hasAlias(after, j) && aliasFits(before, i, is, this::sameName)) {
          i += 2;
        }
      }
      return i == before.size() && j == after.size();
    }

    private boolean sameInAnyOrder(List<List<Term>> before, List<List<Term>> after) {
      List<List<Term>> lost = new ArrayList<>(before);
      List<List<Term>> gained = new ArrayList<>(after);
      Lists.cancel(lost, gained, this::same);
      return lost.isEmpty() && gained.isEmpty();
    }

    private boolean hasAlias(List<Term> terms, int at) {
      return at + 1 < terms.size() && terms.get(at).isWord("as") && terms.get(at + 1).isName();
    }

    private boolean aliasFits(List<Term> terms, int at, Term other, BiPredicate<Term, Term> fits) {
      return other.isName() && hasAlias(terms, at) && fits.test(terms.get(at + 1), other);
    }

    private boolean sameTerm(Term before, Term after, boolean mayBeColumn) {
      if (before.isName() && after.isName()) {
        if (mayBeColumn
            && pair.before().findColumn(before.text()).isPresent()
            && pair.after().findColumn(after.text()).isPresent()) {
          return pair.sameColumn(before.text(), after.text());
        }
        return sameName(before, after) && sameQualifiers(before.qualifiers(), after.qualifiers());
      }
      if (before.kind() == Kind.NUMBER && after.kind() == Kind.NUMBER) {
        return Term.canonicalNumber(before.text()).equals(Term.canonicalNumber(after.text()));
      }
      return before.kind() == after.kind()
          && before.text().equals(after.text())
          && same(before.children(), after.children());
    }

    private boolean sameName(Term before, Term after) {
      boolean bothQuoted = before.kind() == Kind.QUOTED_NAME && after.kind() == Kind.QUOTED_NAME;
      return (bothQuoted
              ? pair.strictness().sameName(before.text(), after.text())
              : Names.fold(before.text()).equals(Names.fold(after.text())))
          || isRenamed(before.text(), after.text());
    }

    /** A name may be qualified further on one side, but the parts that both have must agree. */
    private boolean sameQualifiers(List<String> before, List<String> after) {
      int shared = Math.min(before.size(), after.size());
      return Lists.pairwise(
          before.subList(before.size() - shared, before.size()),
          after.subList(after.size() - shared, after.size()),
          (was, is) ->
              (isMadeUp(was) && isMadeUp(is))
                  ? sameAlias(was, is)
                  : (was.equalsIgnoreCase(is)
                      || isRenamed(was, is)
                      || renames.mapsSchema(was, is)));
    }

    /** A subquery without an alias can get one from a counter, such as _3. */
    private boolean isMadeUp(String name) {
      return !overOwnColumns && TableAlias.isOnlyANumber(name);
    }

    /** The numbers may differ, as long as each always stands for the same one. */
    private boolean sameAlias(String before, String after) {
      return madeUpAliases.computeIfAbsent(before, first -> after).equals(after);
    }

    private boolean isRenamed(String before, String after) {
      return renamed.contains(NamePair.of(before, after))
          || renamed.contains(
              NamePair.of(TableAlias.unnumbered(before), TableAlias.unnumbered(after)));
    }
  }
}
