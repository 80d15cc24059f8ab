package io.schemadrift.sql.project;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.text.Script;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The statements of a script that use no column, such as {@code BEGIN} and {@code SET}. */
final class ControlStatements {
  private static final Set<String> STARTS =
      Set.of(
          "begin",
          "start",
          "end",
          "commit",
          "rollback",
          "savepoint",
          "release",
          "drop",
          "vacuum",
          "analyze",
          "pragma",
          "set",
          "reset",
          "use");
  private static final Set<String> OTHER_STARTS =
      Set.of(
          "select",
          "insert",
          "update",
          "delete",
          "merge",
          "with",
          "create",
          "call",
          "exec",
          "execute",
          "truncate");

  private ControlStatements() {}

  /**
   * How many of the first tokens are such statements. SQL Server needs no semicolon, so a query may
   * follow on a later line.
   */
  static int length(Script script, List<SqlToken> statement) {
    SqlToken first = statement.get(0);
    if (first.is("grant")
        || first.is("revoke")
        || (first.is("create") && statement.size() > 1 && statement.get(1).is("schema"))) {
      return statement.size();
    } else if (!first.isWord() || !STARTS.contains(first.lower())) {
      return 0;
    }
    for (int i = 1; i < statement.size(); i++) {
      SqlToken token = statement.get(i);
      if (token.isWord() && OTHER_STARTS.contains(token.lower())) {
        return script.lineOf(statement.get(i - 1)) < script.lineOf(token)
                && !statement.get(i - 1).is("(")
            ? i
            : 0;
      }
    }
    return statement.size();
  }

  /** The schemas that a {@code USE}, a {@code SET search_path} or a {@code RESET} chooses. */
  static Optional<List<String>> schemas(List<SqlToken> control, List<String> atFirst) {
    List<String> words =
        control.stream()
            .filter(token -> !token.isSymbol() && !token.is("to"))
            .map(SqlToken::text)
            .toList();
    if (words.size() > 1 && control.get(0).is("use")) {
      return Optional.of(words.subList(words.size() - 1, words.size()));
    }
    boolean sets = !control.isEmpty() && (control.get(0).is("set") || control.get(0).is("reset"));
    return IntStream.range(0, sets ? words.size() : 0)
        .filter(i -> words.get(i).matches("(?i)search_path|schema"))
        .mapToObj(i -> i + 1 == words.size() ? atFirst : words.subList(i + 1, words.size()))
        .findFirst();
  }
}
