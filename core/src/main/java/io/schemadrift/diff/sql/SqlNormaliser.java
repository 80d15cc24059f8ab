package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Precedence.Level;
import io.schemadrift.diff.sql.Term.Kind;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Takes out of SQL text what does not change its meaning: brackets, spellings and some casts. */
public final class SqlNormaliser {
  private static final Set<String> COMPARISONS = Keywords.words("= <> < > <= >=");
  private static final Side NO_TABLE = Side.alone(Table.builder(TableName.of("", "")).build());

  private final Dialect dialect;

  /** Whether every cast that an engine might have added is taken for the engine's. */
  private final boolean dropsImplicitCasts;

  private SqlNormaliser(Dialect dialect, boolean dropsImplicitCasts) {
    this.dialect = dialect;
    this.dropsImplicitCasts = dropsImplicitCasts;
  }

  /** An expression whose values are to be read, without the casts that only give them a type. */
  public static List<Term> expression(String sql) {
    return values(NO_TABLE).apply(sql);
  }

  /** The same, for expressions over the columns of a table. */
  public static Function<String, List<Term>> expressionsOver(Table table) {
    return values(Side.alone(table));
  }

  private static Function<String, List<Term>> values(Side side) {
    NameResolver names = new NameResolver(side, side.ownScope());
    return sql -> forValues(names.resolve(side.parse(sql)), side.dialect());
  }

  /** Resolved terms without any cast that an engine might have added. */
  static List<Term> forValues(List<Term> resolved, Dialect dialect) {
    return new SqlNormaliser(dialect, true).whole(resolved, false);
  }

  /**
   * Resolved terms as they are compared. An engine puts the same casts into the same SQL for as
   * long as its columns keep their types, so only a retyped column excuses a cast.
   */
  static List<Term> forComparison(List<Term> resolved, Dialect dialect) {
    return new SqlNormaliser(dialect, dialect.addsCasts() && namesARetypedColumn(resolved))
        .whole(resolved, false);
  }

  private static boolean namesARetypedColumn(List<Term> terms) {
    return terms.stream()
        .anyMatch(term -> term.types().size() > 1 || namesARetypedColumn(term.children()));
  }

  /** For terms that have nothing around them, and so need no brackets. */
  private List<Term> whole(List<Term> terms, boolean nearDivision) {
    List<Term> inner = simplify(terms, nearDivision);
    while (inner.size() == 1
        && inner.get(0).isParentheses()
        && !inner.get(0).children().isEmpty()) {
      inner = inner.get(0).children();
    }
    return inner;
  }

  private List<Term> simplify(List<Term> terms, boolean withinDivision) {
    boolean nearDivision = withinDivision || terms.stream().anyMatch(term -> term.isOperator("/"));
    List<Term> simplified = new ArrayList<>();
    for (Term term : terms) {
      switch (term.kind()) {
        case GROUP -> simplified.add(term.withChildren(simplify(term.children(), nearDivision)));
        case CAST ->
            simplified.addAll(
                cast(term.withChildren(whole(term.children(), nearDivision)), nearDivision));
        default -> simplified.add(term);
      }
    }
    simplified =
        withSignedNumbers(
            Precedence.withoutRedundantBrackets(Synonyms.unified(simplified, dialect)));
    simplifyComparisons(simplified);
    return simplified;
  }

  private List<Term> cast(Term cast, boolean nearDivision) {
    List<Term> direct = dialect.addsCasts() ? Casts.direct(cast, dialect) : List.of(cast);
    return dropsImplicitCasts ? withoutImplicitCasts(direct, nearDivision) : direct;
  }

  private static List<Term> withoutImplicitCasts(List<Term> terms, boolean nearDivision) {
    List<Term> bare = new ArrayList<>();
    for (Term term : terms) {
      if (term.isSquareBrackets()) {
        bare.add(
            term.withChildren(
                Precedence.withoutRedundantBrackets(
                    withoutImplicitCasts(term.children(), nearDivision))));
      } else {
        bare.add(term.kind() == Kind.CAST ? Casts.withoutImplicit(term, nearDivision) : term);
      }
    }
    return bare;
  }

  private static List<Term> withSignedNumbers(List<Term> terms) {
    List<Level> levels = Precedence.levels(terms);
    List<Term> signed = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      Term next = Term.at(terms, i + 1);
      if (levels.get(i) == Level.SIGN
          && terms.get(i).isOperator("-")
          && next.kind() == Kind.NUMBER
          && !next.text().startsWith("-")) {
        signed.add(Term.of(Kind.NUMBER, "-" + next.text()));
        i++;
      } else {
        signed.add(terms.get(i));
      }
    }
    return signed;
  }

  /** Looks at each comparison of one term with one other. */
  private void simplifyComparisons(List<Term> terms) {
    List<Level> levels = Precedence.levels(terms);
    for (int i = 1; i + 1 < terms.size(); i++) {
      if (terms.get(i).kind() == Kind.OPERATOR
          && COMPARISONS.contains(terms.get(i).text())
          && !Precedence.neighbour(levels, i - 2).isAbove(Level.NOT)
          && !Precedence.neighbour(levels, i + 2).isAbove(Level.NOT)) {
        List<Term> sides = Casts.compared(terms.get(i - 1), terms.get(i + 1), dialect);
        terms.set(i - 1, sides.get(0));
        terms.set(i + 1, sides.get(1));
      }
    }
  }
}
