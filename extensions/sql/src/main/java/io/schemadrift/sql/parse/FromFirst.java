package io.schemadrift.sql.parse;

import io.schemadrift.model.sql.SqlToken;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Puts DuckDB's {@code FROM t SELECT a} in the usual order, which the parser needs. */
final class FromFirst {

  private static final Set<String> LATER_CLAUSES =
      Set.of(
          "where",
          "group",
          "having",
          "window",
          "qualify",
          "order",
          "limit",
          "offset",
          "union",
          "intersect",
          "except");

  private FromFirst() {}

  static List<SqlToken> reorder(List<SqlToken> statement) {
    List<SqlToken> tokens = new ArrayList<>(statement);
    for (int at = 0; at < tokens.size(); at++) {
      SqlToken from = tokens.get(at);
      if (from.is("from") && startsQuery(tokens, at)) {
        int select = nextClause(tokens, at);
        if (select < tokens.size() && tokens.get(select).is("select")) {
          Collections.rotate(tokens.subList(at, nextClause(tokens, select)), at - select);
        } else {
          tokens.add(at, new SqlToken(SqlToken.Kind.SYMBOL, "*", from.start(), from.start()));
          tokens.add(at, new SqlToken(SqlToken.Kind.WORD, "select", from.start(), from.start()));
        }
      }
    }
    return tokens;
  }

  private static boolean startsQuery(List<SqlToken> tokens, int at) {
    if (at == 0) {
      return true;
    }
    SqlToken before = tokens.get(at - 1);
    return before.is("(")
        ? at < 2 || !tokens.get(at - 2).is("trim")
        : before.is("union") || (before.is("all") && at > 1 && tokens.get(at - 2).is("union"));
  }

  private static int nextClause(List<SqlToken> tokens, int clause) {
    int depth = 0;
    for (int at = clause + 1; at < tokens.size(); at++) {
      SqlToken token = tokens.get(at);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      boolean starts =
          token.isWord() && (token.is("select") || LATER_CLAUSES.contains(token.lower()));
      if (depth < 0
          || (depth == 0 && starts && !(token.is("except") && tokens.get(at - 1).is("*")))) {
        return at;
      }
    }
    return tokens.size();
  }
}
