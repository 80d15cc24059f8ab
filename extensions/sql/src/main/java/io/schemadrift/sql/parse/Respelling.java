package io.schemadrift.sql.parse;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlToken.Kind;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Puts syntax that JSqlParser lacks into syntax that it has. Only the names and where they resolve
 * must stay the same, so one operator is as good as another.
 */
final class Respelling {
  private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|";
  private static final Pattern RARE_OPERATOR =
      Pattern.compile(".*[~@#^&].*|//|\\*\\*|<->|<=>|<<=?|-\\|-");
  private static final Set<String> BEFORE_VALUES =
      Set.of(
          "select", "where", "and", "or", "like", "in", "between", "when", "then", "else", "limit",
          "offset");
  private static final Set<String> WINDOW_WORDS = Set.of("order", "rows", "range", "groups", ")");

  private static final Set<String> SET_OPERATIONS = Set.of("union", "intersect", "except");
  private static final Set<String> CONDITION_WORDS =
      Set.of("in", "exists", "is", "not", "and", "or", "like", "ilike", "between", "=", "<", ">");

  private final List<SqlToken> in;
  private final Dialect dialect;
  private final List<SqlToken> out = new ArrayList<>();
  private final Set<Integer> closeBefore = new HashSet<>();

  /** For an opening bracket, the place of the one that closes it. */
  private final int[] closing;

  private int at;

  private Respelling(List<SqlToken> in, Dialect dialect) {
    this.in = in;
    this.dialect = dialect;
    closing = new int[in.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < in.size(); i++) {
      closing[i] = i;
      if (in.get(i).is("(")) {
        open.push(i);
      } else if (in.get(i).is(")") && !open.isEmpty()) {
        closing[open.pop()] = i;
      }
    }
  }

  static List<SqlToken> of(List<SqlToken> tokens, Dialect dialect) {
    Respelling text = new Respelling(tokens, dialect);
    while (text.at < tokens.size()) {
      SqlToken token = tokens.get(text.at);
      if (text.closeBefore.contains(text.at)) {
        text.replace(0, ")");
      }
      boolean respelled =
          switch (token.kind()) {
            case WORD -> text.word(token);
            case SYMBOL -> text.parameter(token) || text.punctuation(token) || text.operator();
            case QUOTED_NAME -> text.quoted(token);
            // 1_000 and 0xFF
            case NUMBER ->
                text.touchesNext(0)
                    && text.peek(1).isWord()
                    && text.peek(1).text().matches("[_xX].*")
                    && text.replace(2, "1");
            case STRING -> false;
          };
      if (!respelled) {
        text.keep();
      }
    }
    return text.out;
  }

  private boolean word(SqlToken token) {
    return switch (token.lower()) {
      case "e", "x", "b", "n", "r", "_utf8mb4", "_utf8mb3", "_latin1", "_binary" ->
          touchesNext(0) && peek(1).kind() == Kind.STRING && replace(1);
      case "cast", "try_cast", "safe_cast" ->
          castsCondition() && keep() && keep() && replace(0, "(");
      case "mod" ->
          (peek(-1).is(")") || (!peek(-1).isWord() && !peek(-1).isSymbol())) && replace(1, "%");
      case "charset" -> peek(1).isWord() && peek(2).is(")") && replace(2);
      case "or" ->
          (peek(-1).is("insert") || peek(-1).is("update"))
              && peek(1).isWord()
              && at == 1
              && replace(2);
      case "grouping" -> peek(1).is("sets") && replace(2, "rollup");
      case "semi", "anti" ->
          peek(1).is("join")
              && (peek(-1).is("left") ? replace(1, "semi") : replace(1, "left", "semi"));
      case "positional" -> peek(1).is("join") && replace(1, "cross");
      case "glob" -> peek(1).kind() == Kind.STRING && replace(1, "like");
      case "lambda" ->
          peek(1).isName() && peek(2).is(":") && replace(1) && keep() && replace(1, "->");
      case "exclude" ->
          peek(-1).is("*")
              && peek(1).isName()
              && !peek(1).is("from")
              && keep()
              && replace(0, "(")
              && keep()
              && replace(0, ")");
      case "over", "as" -> startsFromNamedWindow() && keep() && keep() && replace(1);
      case "by" ->
          (peek(1).is("position") || peek(1).is("name")) && insertsBy(in, at) && replace(2);
      default -> false;
    };
  }

  /** The parser takes a condition in a cast only in brackets. This notes where they close. */
  private boolean castsCondition() {
    boolean condition = false;
    for (int i = at + 2; peek(1).is("(") && i < closing[at + 1]; i = closing[i] + 1) {
      if (in.get(i).is("as")) {
        return condition && closeBefore.add(i);
      }
      condition |= CONDITION_WORDS.contains(in.get(i).lower());
    }
    return false;
  }

  /** The named window's own keys are resolved where it is defined. */
  private boolean startsFromNamedWindow() {
    return peek(1).is("(")
        && peek(2).isName()
        && !peek(2).is("select")
        && WINDOW_WORDS.contains(peek(3).lower())
        && (peek(0).is("over") || !peek(3).is(")"));
  }

  /** Whether the {@code BY} here follows the table of an insert. */
  private static boolean insertsBy(List<SqlToken> tokens, int at) {
    int start = at - 2;
    while (start > 1 && tokens.get(start).is(".")) {
      start -= 2;
    }
    return start >= 0 && tokens.get(start).is("into");
  }

  /**
   * Whether the statement has {@code INSERT INTO t BY NAME}, which the parser does not get to see.
   */
  static boolean insertsByName(List<SqlToken> tokens) {
    return IntStream.range(0, tokens.size() - 1)
        .anyMatch(
            i -> tokens.get(i).is("by") && tokens.get(i + 1).is("name") && insertsBy(tokens, i));
  }

  private boolean parameter(SqlToken token) {
    if (!touchesNext(0)) {
      return false;
    }
    SqlToken before = peek(-1);
    boolean valueIsDue =
        before.isSymbol()
            ? !")]:".contains(before.text())
            : before.isWord() && BEFORE_VALUES.contains(before.lower());
    return switch (token.text()) {
      case "$" -> (peek(1).isWord() || peek(1).kind() == Kind.NUMBER) && replace(2, "?");
      case "@" -> peek(1).isWord() && replace(2, "?");
      case ":" -> valueIsDue && !before.is("[") && peek(1).isWord() && replace(2, "?");
      case "%" ->
          valueIsDue
              && (peek(1).is("s")
                  ? replace(2, "?")
                  : peek(1).is("(") && peek(4).is("s") && replace(5, "?"));
      default -> false;
    };
  }

  private boolean punctuation(SqlToken token) {
    if (token.is(",")) {
      return (peek(1).is("from") || peek(1).is(")")) && replace(1);
    }
    // The parser looks only so far ahead to tell ((query) UNION ...) from a join in brackets.
    if (token.is("(")
        && peek(-1).is("(")
        && peek(closing[at] - at + 1).isWord()
        && SET_OPERATIONS.contains(peek(closing[at] - at + 1).lower())) {
      return replace(0, "select", "*", "from") && keep();
    }
    boolean rowStar =
        token.is("(") && peek(1).isName() && peek(2).is(")") && peek(3).is(".") && peek(4).is("*");
    return rowStar && replace(1) && keep() && replace(1);
  }

  private boolean operator() {
    StringBuilder run = new StringBuilder();
    for (int i = 0; isOperator(i) && (i == 0 || touchesNext(i - 1)); i++) {
      run.append(peek(i).text());
    }
    if (run.length() == 0) {
      return false;
    } else if (RARE_OPERATOR.matcher(run).matches()) {
      return replace(run.length(), "+");
    }
    return replace(run.length(), "==".contentEquals(run) ? "=" : run.toString());
  }

  /** The mark of a parameter or of a temporary table is none. */
  private boolean isOperator(int ahead) {
    SqlToken token = peek(ahead);
    boolean mark =
        (token.is("@") || token.is("#") || (token.is("%") && ahead > 0))
            && touchesNext(ahead)
            && (peek(ahead + 1).isWord() || token.is("%"));
    return token.isSymbol() && OPERATOR_CHARACTERS.contains(token.text()) && !mark;
  }

  private boolean quoted(SqlToken token) {
    if (!dialect.has(Rule.QUOTED_PATHS) || !token.text().contains(".")) {
      return false;
    }
    for (String part : token.text().split("\\.", -1)) {
      out.add(new SqlToken(Kind.QUOTED_NAME, part, token.start(), token.start()));
      replace(0, ".");
    }
    out.remove(out.size() - 1);
    return replace(1);
  }

  private SqlToken peek(int ahead) {
    int index = at + ahead;
    return index < 0 || index >= in.size() ? new SqlToken(Kind.STRING, "", -1, -1) : in.get(index);
  }

  private boolean touchesNext(int ahead) {
    return peek(ahead).end() == peek(ahead + 1).start();
  }

  private boolean keep() {
    out.add(in.get(at++));
    return true;
  }

  /** Puts these words or symbols in place of so many tokens. */
  private boolean replace(int count, String... texts) {
    SqlToken first = in.get(Math.min(at, in.size() - 1));
    for (String text : texts) {
      Kind kind = Character.isLetterOrDigit(text.charAt(0)) ? Kind.WORD : Kind.SYMBOL;
      out.add(
          new SqlToken(
              kind, text, first.start(), count == 0 ? first.end() : peek(count - 1).end()));
    }
    at += count;
    return true;
  }
}
