package io.schemadrift.diff.sql;

import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.sql.Term.Kind;
import io.schemadrift.diff.types.NumberRange;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes out of SQL text what an engine adds without changing its meaning: casts and brackets. */
public final class SqlNormaliser {
  private static final Set<String> STRING_PREFIXES =
      Set.of(
          "n", "date", "time", "timestamp", "_utf8", "_utf8mb3", "_utf8mb4", "_latin1", "_ascii");
  private static final List<String> ZONED = List.of("timestamp", "with", "time", "zone");
  private static final Pattern MIDNIGHT_AND_UTC =
      Pattern.compile(" 00:00:00(?:\\+00)?$|(?<=:\\d\\d)\\+00$");
  private static final Set<String> NOW =
      Set.of("now", "current_timestamp", "transaction_timestamp");

  /** Whether a cast of a column to a wider number is taken for the engine's own. */
  private final boolean dropsNumberCasts;

  /** The table whose columns an expression names, if it is known. */
  private final @Nullable Table table;

  private SqlNormaliser(boolean dropsNumberCasts, @Nullable Table table) {
    this.table = table;
    this.dropsNumberCasts = dropsNumberCasts;
  }

  /** A default, check or index expression, which an engine casts anew when a column is retyped. */
  public static List<Term> expression(String sql) {
    return new SqlNormaliser(true, null).normalise(sql);
  }

  public static List<Term> expression(String sql, Table table) {
    return new SqlNormaliser(true, table).normalise(sql);
  }

  static List<Term> query(String sql) {
    return new SqlNormaliser(false, null).normalise(sql);
  }

  private List<Term> normalise(String sql) {
    return withoutOuterBrackets(simplify(TermParser.parse(sql)));
  }

  private static List<Term> withoutOuterBrackets(List<Term> terms) {
    List<Term> inner = terms;
    while (inner.size() == 1
        && inner.get(0).isParentheses()
        && !inner.get(0).children().isEmpty()) {
      inner = inner.get(0).children();
    }
    return inner;
  }

  private List<Term> simplify(List<Term> terms) {
    // Around a division, a number's type decides whether the result is whole.
    boolean divides = terms.stream().anyMatch(term -> term.isOperator("/"));
    List<Term> uncast = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      switch (term.kind()) {
        case GROUP -> addGroup(uncast, Term.group(term.text(), simplify(term.children())));
        case CAST -> addCast(uncast, DataType.parse(term.text()), divides, endsSortKey(terms, i));
        case STRING -> addString(uncast, term);
        case NUMBER -> addNumber(uncast, term, divides);
        default ->
            uncast.add(
                Precedence.isUnreservedName(last(uncast, 1), term)
                    ? Term.of(Kind.BARE_NAME, term.text())
                    : term);
      }
    }
    List<Term> simplified = new ArrayList<>();
    for (int i = 0; i < uncast.size(); i++) {
      Term term = uncast.get(i);
      Term right = i + 1 < uncast.size() ? uncast.get(i + 1) : null;
      if (term.isParentheses()
          && Precedence.bracketsAreRedundant(last(simplified, 1), term.children(), right)) {
        simplified.addAll(term.children());
      } else {
        simplified.add(term);
      }
    }
    return simplified;
  }

  private static void addGroup(List<Term> terms, Term group) {
    Term function = last(terms, 1);
    if (function != null && NOW.contains(function.word()) && group.isParentheses()) {
      terms.set(terms.size() - 1, Term.of(Kind.WORD, "current_timestamp"));
      if (group.children().isEmpty()) {
        return;
      }
    }
    terms.add(group);
  }

  private static void addString(List<Term> terms, Term string) {
    List<Term> tail = terms.subList(Math.max(0, terms.size() - ZONED.size()), terms.size());
    if (Lists.pairwise(tail, ZONED, Term::isWord)) {
      tail.subList(1, tail.size()).clear();
    }
    Term prefix = last(terms, 1);
    if (prefix != null && STRING_PREFIXES.contains(prefix.word())) {
      terms.remove(terms.size() - 1);
    }
    terms.add(prefix != null && prefix.isWord("timestamp") ? asMoment(string) : string);
  }

  /** An engine writes a date out in full once it is compared with a timestamp. */
  private static Term asMoment(Term string) {
    return Term.of(Kind.STRING, MIDNIGHT_AND_UTC.matcher(string.text()).replaceFirst(""));
  }

  private static void addNumber(List<Term> terms, Term number, boolean divides) {
    Term sign = last(terms, 1);
    String text = number.text();
    if (sign != null && sign.isOperator("-") && Precedence.expectsOperand(last(terms, 2))) {
      terms.remove(terms.size() - 1);
      text = "-" + text;
    }
    terms.add(Term.of(Kind.NUMBER, text));
    if (divides && text.contains(".")) {
      terms.add(Term.of(Kind.CAST, "numeric"));
    }
  }

  private void addCast(List<Term> terms, DataType type, boolean divides, boolean isSortKey) {
    boolean toNumber = NumberRange.isNumber(type);
    Term literal = literalAtEndOf(terms);
    if (literal != null) {
      terms.set(terms.size() - 1, asValueOf(type, literal));
    }
    boolean added =
        toNumber
            ? !divides && (literal != null || (dropsNumberCasts && holdsAnyNumber(type)))
            : literal != null || holdsAnyText(type.element().orElse(type));
    boolean written = literal != null ? cuts(type, literal) : isSortKey;
    if (written || !(added || widensAColumn(terms, type))) {
      terms.add(Term.of(Kind.CAST, identify(type)));
    }
  }

  /** No operator asks for the cast in {@code ORDER BY (a)::text}, so it is the user's. */
  private static boolean endsSortKey(List<Term> terms, int cast) {
    Term next = cast + 1 < terms.size() ? terms.get(cast + 1) : null;
    return cast >= 2
        && terms.get(cast - 2).isWord("by")
        && (next == null || next.isOperator(",") || next.isWord("desc") || next.isWord("limit"));
  }

  /** Whether the cast gives the literal another value, which no engine's own cast does. */
  private static boolean cuts(DataType type, Term literal) {
    return switch (type.kind()) {
      case INTEGER -> Term.canonicalNumber(literal.text()).matches("-?\\d+\\.\\d+");
      case TEXT ->
          literal.kind() == Kind.STRING
              && !type.isFixedLength()
              && literal.text().codePoints().count() > type.length().orElse(Long.MAX_VALUE);
      default -> false;
    };
  }

  /** Whether the operand is a column that meets a wider one of its family. */
  private boolean widensAColumn(List<Term> terms, DataType to) {
    Term operand = last(terms, 1);
    if (table == null
        || operand == null
        || operand.children().size() != 1
        || !operand.children().get(0).isName()
        || !Precedence.bracketsAreRedundant(last(terms, 2), operand.children(), null)) {
      return false;
    }
    DataType from =
        table.findColumn(operand.children().get(0).text()).map(Column::type).orElse(null);
    return from != null
        && from.kind() == DataType.Kind.INTEGER
        && to.kind() == DataType.Kind.INTEGER
        && from.precision().orElse(Integer.MAX_VALUE) <= to.precision().orElse(0);
  }

  private static @Nullable Term literalAtEndOf(List<Term> terms) {
    Term operand = last(terms, 1);
    if (operand == null) {
      return null;
    }
    if (operand.isParentheses()
        && Precedence.bracketsAreRedundant(last(terms, 2), operand.children(), null)) {
      operand = operand.children().size() == 1 ? operand.children().get(0) : operand;
    }
    return operand.isLiteral() ? operand : null;
  }

  private static Term asValueOf(DataType type, Term literal) {
    if (literal.kind() == Kind.STRING && NumberRange.isNumber(type)) {
      return Term.of(Kind.NUMBER, literal.text());
    }
    if (literal.kind() == Kind.STRING && type.kind() == DataType.Kind.TIMESTAMP) {
      return asMoment(literal);
    }
    if (literal.kind() == Kind.STRING && type.canonicalName().equals("regclass")) {
      List<Term> name = TermParser.parse(literal.text());
      return name.size() == 1 && name.get(0).isName() ? name.get(0) : literal;
    }
    return literal;
  }

  private static boolean holdsAnyText(DataType type) {
    return type.kind() == DataType.Kind.TEXT && type.length().isEmpty();
  }

  private static boolean holdsAnyNumber(DataType type) {
    return (type.kind() == DataType.Kind.DECIMAL && type.precision().isEmpty())
        || type.canonicalName().equals("double precision");
  }

  private static String identify(DataType type) {
    if (type.element().isPresent()) {
      return identify(type.element().get()) + "[]";
    }
    StringBuilder text = new StringBuilder(type.canonicalName());
    type.length().ifPresent(length -> text.append(" length ").append(length));
    type.precision().ifPresent(precision -> text.append(" precision ").append(precision));
    type.scale().ifPresent(scale -> text.append(" scale ").append(scale));
    text.append(type.isUnsigned() ? " unsigned" : "").append(type.hasTimeZone() ? " zoned" : "");
    return text.append(String.join(",", type.labels())).toString();
  }

  private static @Nullable Term last(List<Term> terms, int fromEnd) {
    return terms.size() < fromEnd ? null : terms.get(terms.size() - fromEnd);
  }
}
