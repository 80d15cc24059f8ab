package io.schemadrift.sql.text;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.text.Dialect.Engine;
import java.util.List;
import java.util.Set;

/** Follows one statement as it grows, to tell whether a semicolon lies within its body. */
final class Blocks {
  private static final Set<String> ROUTINES =
      Set.of("trigger", "procedure", "function", "event", "rule", "package");
  private static final Set<String> OTHER_KINDS =
      Set.of("table", "view", "index", "schema", "as", "on");

  /** MariaDB runs these outside a routine too. */
  private static final Set<String> COMPOUND =
      Set.of("if", "case", "loop", "while", "repeat", "for");

  private final Engine engine;
  private boolean hasBody;
  private boolean kindIsKnown;
  private int parentheses;
  private int depth;

  Blocks(Engine engine) {
    this.engine = engine;
  }

  /** Whether the statement is of a kind that holds others. */
  boolean hasBody() {
    return hasBody;
  }

  boolean isOpen() {
    return hasBody && (depth > 0 || parentheses > 0);
  }

  /** Takes in the last of these tokens. */
  void follow(List<SqlToken> tokens) {
    int last = tokens.size() - 1;
    SqlToken token = tokens.get(last);
    if (!kindIsKnown) {
      findKind(tokens, token);
    } else if (!hasBody) {
      return;
    } else if (token.is("(") || token.is(")")) {
      parentheses += token.is("(") ? 1 : -1;
    } else if (opens(tokens.get(last - 1), token)) {
      depth++;
    } else if (token.is("end") && followsAStatement(tokens, last)) {
      depth--;
    } else if (tokens.get(last - 1).is("end")
        && followsAStatement(tokens, last - 1)
        && isOneOf(token, COMPOUND)) {
      // END IF closes what was not counted.
      depth++;
    }
  }

  private void findKind(List<SqlToken> tokens, SqlToken token) {
    SqlToken first = tokens.get(0);
    if (first.is("create")) {
      hasBody = isOneOf(token, ROUTINES);
      kindIsKnown = hasBody || isOneOf(token, OTHER_KINDS);
    } else if (first.is("begin")) {
      hasBody = token.is("not") && engine == Engine.MYSQL;
      kindIsKnown = tokens.size() > 1;
      depth = 1;
    } else {
      hasBody = isOneOf(first, COMPOUND) && engine == Engine.MYSQL;
      kindIsKnown = true;
    }
  }

  private boolean opens(SqlToken before, SqlToken token) {
    if (engine == Engine.POSTGRESQL) {
      return before.is("begin") && token.is("atomic");
    }
    return token.is("begin")
        && parentheses == 0
        && !(before.is(".") || before.is(",") || before.is("@") || before.is("set"))
        && (depth == 0 || engine == Engine.MYSQL);
  }

  /** The END of a CASE expression never does, nor does a column of that name. */
  private static boolean followsAStatement(List<SqlToken> tokens, int at) {
    SqlToken before = tokens.get(Math.max(0, at - 1));
    return before.is(";") || before.is("begin") || before.is("atomic");
  }

  private static boolean isOneOf(SqlToken token, Set<String> words) {
    return token.isWord() && words.contains(token.lower());
  }
}
