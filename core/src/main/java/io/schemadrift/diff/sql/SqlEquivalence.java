package io.schemadrift.diff.sql;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether two SQL texts of one table mean the same, once renames are followed. Each text is
 * parsed, resolved against its own snapshot and normalised once, and the results must be equal.
 */
public final class SqlEquivalence {
  private final Texts before;
  private final Texts after;
  private final boolean renamed;
  private final Respelling objects;

  public SqlEquivalence(TablePair pair, Renames renames) {
    before = new Texts(Side.before(pair, renames), renames.ofObjects()::ofEarlier);
    after = new Texts(Side.after(pair, renames), renames.ofObjects()::ofLater);
    objects = renames.ofObjects();
    renamed = pair.columns().filter(tree -> !Renames.laterNames(tree).isEmpty()).isPresent();
  }

  /** The columns of {@code table} that an expression names. */
  public static List<String> columnsIn(String expression, Table table) {
    return namesIn(TermParser.parse(expression, name -> name))
        .flatMap(name -> table.findColumn(name).stream())
        .map(Column::name)
        .toList();
  }

  private static Stream<String> namesIn(List<Term> terms) {
    return terms.stream()
        .flatMap(term -> term.isName() ? Stream.of(term.text()) : namesIn(term.children()));
  }

  /** For a default, check, index or partition expression over the table's own columns. */
  public boolean sameExpression(String was, String is) {
    return (was.equals(is) && !renamed) || before.expression(was).equals(after.expression(is));
  }

  /** The forms of the later expressions that are {@linkplain #sameExpression the same} as this. */
  public Set<String> formsOfEarlier(String was) {
    String own = before.expression(was);
    return renamed ? Set.of(own) : Set.copyOf(List.of(own, after.expression(was)));
  }

  public String formOfLater(String is) {
    return after.expression(is);
  }

  /**
   * For a condition that names no column, such as a domain's check, whose type may have changed.
   */
  public boolean sameCondition(String was, String is) {
    return was.equals(is) || before.condition(was).equals(after.condition(is));
  }

  /** Whether two spellings are of one type that was renamed. */
  public boolean isRenamedType(String was, String is) {
    return objects.explains(was, is);
  }

  /** For a view's query, which follows the renames of the tables that it names. */
  public boolean sameQuery(String was, String is) {
    return was.equals(is)
        || before.query(was, true).equals(after.query(is, true))
        || (renamed && before.query(was, false).equals(after.query(is, false)));
  }

  /** The canonical texts of one side. */
  private static final class Texts {
    private final Side side;
    private final UnaryOperator<String> respelled;
    private final Map<String, String> expressions = new HashMap<>();
    private @Nullable NameResolver ownColumns;

    Texts(Side side, UnaryOperator<String> respelled) {
      this.side = side;
      this.respelled = respelled;
    }

    private List<Term> parse(String sql) {
      return side.parse(respelled.apply(sql));
    }

    String expression(String sql) {
      return expressions.computeIfAbsent(sql, key -> canonical(resolved(sql)));
    }

    String condition(String sql) {
      List<Term> resolved = new NameResolver(side, NameScope.outermost(side)).resolve(parse(sql));
      return new CanonicalText(side.dialect())
          .of(SqlNormaliser.forValues(resolved, side.dialect()));
    }

    String query(String sql, boolean withInnerNames) {
      return canonical(QueryResolver.ofView(parse(sql), side, withInnerNames));
    }

    private List<Term> resolved(String sql) {
      if (ownColumns == null) {
        ownColumns = new NameResolver(side, side.ownScope());
      }
      return ownColumns.resolve(parse(sql));
    }

    private String canonical(List<Term> resolved) {
      return new CanonicalText(side.dialect())
          .of(SqlNormaliser.forComparison(resolved, side.dialect()));
    }
  }
}
