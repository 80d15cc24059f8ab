package io.schemadrift.sql.migrate;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.parse.Unparsed;
import io.schemadrift.sql.text.Dialect.Rule;
import io.schemadrift.sql.text.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the tokens of a statement, or of a part of one, from left to right. */
final class Words {
  private static final SqlToken END = new SqlToken(SqlToken.Kind.SYMBOL, "", 0, 0);

  private final Script script;
  private final List<SqlToken> tokens;
  private int next;

  Words(Script script, List<SqlToken> tokens) {
    this.script = script;
    this.tokens = tokens;
  }

  Script script() {
    return script;
  }

  List<SqlToken> all() {
    return tokens;
  }

  List<SqlToken> rest() {
    return tokens.subList(next, tokens.size());
  }

  SqlToken peek(int ahead) {
    return next + ahead < tokens.size() ? tokens.get(next + ahead) : END;
  }

  SqlToken take() {
    SqlToken token = peek(0);
    next = Math.min(next + 1, tokens.size());
    return token;
  }

  /** Takes these words if they all come next. */
  boolean skip(String... words) {
    boolean found = IntStream.range(0, words.length).allMatch(i -> peek(i).is(words[i]));
    next += found ? words.length : 0;
    return found;
  }

  boolean skipCondition() {
    return skip("if", "exists") || skip("if", "not", "exists");
  }

  boolean isAt(int ahead, Set<String> words) {
    return peek(ahead).isWord() && words.contains(peek(ahead).lower());
  }

  /** Takes a dotted name, and gives the key of each part. Empty if no name comes next. */
  List<String> path() {
    List<String> keys = new ArrayList<>();
    while (isName(peek(0))) {
      String key = key(take());
      keys.addAll(
          script.dialect().has(Rule.QUOTED_PATHS) ? List.of(key.split("\\.", -1)) : List.of(key));
      if (!skip(".")) {
        break;
      }
    }
    return keys;
  }

  /** SQLite takes a string for a name, and MySQL's double quotes can be either. */
  static boolean isName(SqlToken token) {
    return token.isName() || token.kind() == SqlToken.Kind.STRING;
  }

  /** H2 folds a name in backticks as if it had none. */
  String key(SqlToken name) {
    return script
        .dialect()
        .key(name.text(), !name.isWord() && script.text().charAt(name.start()) != '`');
  }

  /** The parts between the commas that no bracket holds, up to the bracket that closes them. */
  List<Words> items() {
    List<Words> items = new ArrayList<>();
    int start = next;
    for (int depth = 0; next < tokens.size() && (depth > 0 || !peek(0).is(")")); next++) {
      depth += peek(0).is("(") || peek(0).is("[") ? 1 : peek(0).is(")") || peek(0).is("]") ? -1 : 0;
      if (depth == 0 && peek(0).is(",")) {
        items.add(new Words(script, tokens.subList(start, next)));
        start = next + 1;
      }
    }
    items.add(new Words(script, tokens.subList(start, next)));
    skip(")");
    return items;
  }

  /** Whether {@code RENAME} stands here with a {@code TO} close behind it. */
  boolean looksLikeRename() {
    return IntStream.range(next, tokens.size())
        .filter(i -> tokens.get(i).is("rename"))
        .anyMatch(
            i ->
                tokens.subList(i, Math.min(i + 8, tokens.size())).stream()
                    .takeWhile(token -> !token.is(",") && !token.is(")"))
                    .anyMatch(token -> token.is("to")));
  }

  Unparsed unreadable(String cause) {
    return new Unparsed(cause, script.lineOf(tokens.get(0)));
  }
}
