package io.schemadrift.sql.parse;

import io.schemadrift.model.sql.SqlToken;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns {@code EXPLAIN}, {@code COPY} and {@code REFRESH} into the query or the insert that uses
 * the same columns. A form that is not known here is left for the parser to refuse.
 */
final class Wrappers {
  private static final Set<String> EXPLAIN_OPTIONS =
      Set.of("analyze", "analyse", "verbose", "query", "plan");
  private static final Set<String> QUERY_STARTS =
      Set.of("(", "select", "with", "values", "table", "from");

  private final List<SqlToken> tokens;

  private Wrappers(List<SqlToken> tokens) {
    this.tokens = tokens;
  }

  static List<SqlToken> unwrap(List<SqlToken> statement) {
    List<SqlToken> inner = new Wrappers(statement).inner();
    return inner.isEmpty() ? statement : inner;
  }

  private List<SqlToken> inner() {
    if (is(0, "explain")) {
      return explained();
    } else if (is(0, "copy")) {
      return copied(1);
    } else if (is(0, "\\") && is(1, "copy")) {
      return copied(2);
    } else if (is(0, "refresh") && is(1, "materialized") && is(2, "view")) {
      return refreshed(3);
    }
    return List.of();
  }

  private List<SqlToken> refreshed(int start) {
    List<SqlToken> view = tokens.subList(start, afterName(start));
    // A concurrent refresh needs a unique index too, which no query does.
    return view.isEmpty() || is(start, "concurrently")
        ? List.of()
        : join(List.of(spell("SELECT", "NULL", "FROM"), view));
  }

  private List<SqlToken> explained() {
    int at = is(1, "(") && !isAny(2, QUERY_STARTS) ? afterBrackets(1) : 1;
    while (isAny(at, EXPLAIN_OPTIONS)) {
      at++;
    }
    if (is(at, "format") && is(at + 1, "=")) {
      at = Math.min(at + 3, tokens.size());
    }
    return tokens.subList(at, tokens.size());
  }

  private List<SqlToken> copied(int start) {
    int open = afterName(start);
    int direction = is(open, "(") ? afterBrackets(open) : open;
    boolean out = is(direction, "to");
    if (!out && !is(direction, "from")) {
      return List.of();
    }
    List<SqlToken> table = tokens.subList(start, open);
    List<SqlToken> listed = open < direction ? tokens.subList(open + 1, direction - 1) : List.of();
    if (table.isEmpty()) {
      return out ? listed : List.of();
    } else if (out) {
      return join(
          List.of(spell("SELECT"), listed.isEmpty() ? spell("*") : listed, spell("FROM"), table));
    } else if (tokens.stream().anyMatch(token -> token.is("where"))) {
      return List.of();
    }
    return join(
        List.of(
            spell("INSERT", "INTO"),
            tokens.subList(start, direction),
            spell("OVERRIDING", "SYSTEM", "VALUE"),
            rows(listed)));
  }

  /** Without a list, a file's columns are as unknown as those of a table function. */
  private List<SqlToken> rows(List<SqlToken> columns) {
    if (columns.isEmpty()) {
      return spell("SELECT", "*", "FROM", "copied_rows", "(", ")");
    }
    int commas = (int) columns.stream().filter(token -> token.is(",")).count();
    return join(
        List.of(spell("SELECT", "NULL"), join(Collections.nCopies(commas, spell(",", "NULL")))));
  }

  private int afterName(int start) {
    int at = start;
    while (at < tokens.size() && tokens.get(at).isName()) {
      if (!is(at + 1, ".")) {
        return at + 1;
      }
      at += 2;
    }
    return start;
  }

  /** The place after the closing bracket, or the end if there is none. */
  private int afterBrackets(int open) {
    int depth = 0;
    int at = open;
    do {
      depth += is(at, "(") ? 1 : is(at, ")") ? -1 : 0;
      at++;
    } while (depth > 0 && at < tokens.size());
    return at;
  }

  private boolean is(int at, String wordOrSymbol) {
    return at < tokens.size() && tokens.get(at).is(wordOrSymbol);
  }

  private boolean isAny(int at, Set<String> choices) {
    return choices.stream().anyMatch(choice -> is(at, choice));
  }

  /** New tokens, which count as standing where the statement starts. */
  private List<SqlToken> spell(String... texts) {
    SqlToken place = tokens.get(is(0, "\\") ? 1 : 0);
    return Stream.of(texts)
        .map(
            text ->
                new SqlToken(
                    Character.isLetter(text.charAt(0)) ? SqlToken.Kind.WORD : SqlToken.Kind.SYMBOL,
                    text,
                    place.start(),
                    place.end()))
        .toList();
  }

  private static List<SqlToken> join(List<List<SqlToken>> parts) {
    List<SqlToken> all = new ArrayList<>();
    parts.forEach(all::addAll);
    return all;
  }
}
