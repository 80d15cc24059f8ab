package io.schemadrift.jdbc.catalog;

import io.schemadrift.jdbc.catalog.DdlTerm.Kind;
import java.util.ArrayList;
import java.util.List;

/** Splits DDL that an engine has accepted into {@link DdlTerm}s. */
public final class DdlScanner {
  /** Deeper brackets stay plain symbols, which keeps every recursion over terms shallow. */
  private static final int MAX_DEPTH = 200;

  private final String sql;
  private final boolean bracketsQuote;
  private int at;

  private DdlScanner(String sql, boolean bracketsQuote) {
    this.sql = sql;
    this.bracketsQuote = bracketsQuote;
  }

  /** For a dialect in which square brackets belong to arrays. */
  public static List<DdlTerm> scan(String sql) {
    return new DdlScanner(sql, false).terms(0);
  }

  /** For a dialect in which square brackets quote a name. */
  public static List<DdlTerm> scanWithBracketedNames(String sql) {
    return new DdlScanner(sql, true).terms(0);
  }

  private List<DdlTerm> terms(int depth) {
    List<DdlTerm> terms = new ArrayList<>();
    int openSymbols = 0;
    while (true) {
      boolean spaced = skipSpace();
      if (at == sql.length()) {
        return terms;
      }
      char first = sql.charAt(at++);
      if (first == ')' && openSymbols == 0 && depth > 0) {
        return terms;
      } else if (first == '(' && depth < MAX_DEPTH) {
        terms.add(new DdlTerm(Kind.GROUP, "", spaced, terms(depth + 1)));
      } else if (first != ';') {
        openSymbols += first == '(' ? 1 : 0;
        openSymbols -= first == ')' ? 1 : 0;
        terms.add(token(first, spaced));
      }
    }
  }

  private DdlTerm token(char first, boolean spaced) {
    if (first == '\'' || first == '"') {
      Kind kind = first == '"' ? Kind.DOUBLE_QUOTED : Kind.STRING;
      return new DdlTerm(kind, quotedUntil(first), spaced, List.of());
    }
    if (first == '`' || (first == '[' && bracketsQuote)) {
      String name = quotedUntil(first == '[' ? ']' : first);
      return new DdlTerm(Kind.OTHERWISE_QUOTED, name, spaced, List.of());
    }
    int start = at - 1;
    boolean word = isWordPart(first);
    while (word && at < sql.length() && isWordPart(sql.charAt(at))) {
      at++;
    }
    return new DdlTerm(word ? Kind.WORD : Kind.SYMBOL, sql.substring(start, at), spaced, List.of());
  }

  private String quotedUntil(char quote) {
    int start = at;
    String one = String.valueOf(quote);
    int end = sql.indexOf(quote, start);
    while (end >= 0 && sql.startsWith(one, end + 1)) {
      end = sql.indexOf(quote, end + 2);
    }
    at = end < 0 ? sql.length() : end + 1;
    return sql.substring(start, end < 0 ? at : end).replace(one + one, one);
  }

  private boolean skipSpace() {
    int start = at;
    while (at < sql.length()) {
      if (sql.charAt(at) <= ' ' || sql.charAt(at) == '\uFEFF') {
        at++;
      } else if (sql.startsWith("--", at)) {
        skipComment("\n");
      } else if (sql.startsWith("/*", at)) {
        skipComment("*/");
      } else {
        break;
      }
    }
    return at > start;
  }

  private void skipComment(String end) {
    int found = sql.indexOf(end, at + 2);
    at = found < 0 ? sql.length() : found + end.length();
  }

  private static boolean isWordPart(char c) {
    return c > 127 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }
}
