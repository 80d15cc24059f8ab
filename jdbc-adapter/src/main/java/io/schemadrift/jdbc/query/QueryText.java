package io.schemadrift.jdbc.query;

import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * One SQL statement.
 *
 * @param sql the text, without a closing semicolon
 * @param words its words outside quotes and comments, in lower case
 */
record QueryText(String sql, List<String> words) {
  private static final Set<String> QUERY_STARTS =
      Set.of("select", "with", "values", "from", "table");
  private static final Set<String> NULL_MAKERS =
      Set.of("left", "right", "full", "outer", "union", "rollup", "cube", "grouping");

  /**
   * The text is not one statement. That is the caller's mistake, and no failure of the database.
   */
  static final class NotOneStatement extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    NotOneStatement(String message) {
      super(message);
    }
  }

  /** Refuses several statements, since DuckDB runs all but the last to prepare them. */
  static QueryText of(String text, SqlDialect dialect) {
    String sql = text.startsWith("\uFEFF") ? text.substring(1) : text;
    List<String> words = new ArrayList<>();
    int end = sql.length();
    for (SqlToken token : SqlTokenizer.tokenize(sql, dialect)) {
      if (token.is(";")) {
        end = Math.min(end, token.start());
      } else if (token.start() > end) {
        throw new NotOneStatement(
            "A query is one statement, but another starts at character " + (token.start() + 1));
      } else if (token.isWord() || token.kind() == SqlToken.Kind.NUMBER) {
        words.add(token.lower());
      }
    }
    if (words.isEmpty()) {
      throw new NotOneStatement("The query is empty");
    }
    return new QueryText(sql.substring(0, end), List.copyOf(words));
  }

  boolean startsAsAQuery() {
    return QUERY_STARTS.contains(words.get(0));
  }

  /** Whether a required column may come out as null, which drivers overlook. */
  boolean mayAddNulls() {
    return !Collections.disjoint(words, NULL_MAKERS);
  }
}
