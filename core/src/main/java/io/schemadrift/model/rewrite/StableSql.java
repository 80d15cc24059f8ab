package io.schemadrift.model.rewrite;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Takes out of an engine's SQL text what differs from one run or machine to the next.
 *
 * @param database the name to take out where it qualifies another
 */
public record StableSql(Optional<String> database) {
  /** What stands in for the database's name. */
  public static final String DATABASE = "main";

  /** Leaves every database's name alone. */
  public static final StableSql OF_ALIASES = new StableSql(Optional.empty());

  /** H2 names a subquery that has no alias from a counter of the session. */
  private static final Pattern NUMBERED_ALIAS = Pattern.compile("_\\d+");

  public String of(String sql) {
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql);
    Map<String, String> aliases = numberedAliases(tokens);
    StringBuilder stable = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < tokens.size(); i++) {
      SqlToken token = tokens.get(i);
      if (!token.isName() || is(tokens, i - 1, ".")) {
        continue;
      }
      boolean qualifies = is(tokens, i + 1, ".");
      String name = qualifies || is(tokens, i - 1, ")") ? aliases.get(token.text()) : null;
      if (qualifies && database.filter(token.text()::equals).isPresent()) {
        name = DATABASE;
      }
      if (name != null) {
        String quote = token.isWord() ? "" : sql.substring(token.end() - 1, token.end());
        stable.append(sql, copied, token.start()).append(quote).append(name).append(quote);
        copied = token.end();
      }
    }
    return stable.append(sql, copied, sql.length()).toString();
  }

  private static Map<String, String> numberedAliases(List<SqlToken> tokens) {
    Map<String, String> aliases = new HashMap<>();
    for (int i = 0; i < tokens.size(); i++) {
      String text = tokens.get(i).text();
      if (is(tokens, i - 1, ")") && NUMBERED_ALIAS.matcher(text).matches()) {
        aliases.putIfAbsent(text, "_" + aliases.size());
      }
    }
    return aliases;
  }

  private static boolean is(List<SqlToken> tokens, int at, String symbol) {
    return at >= 0 && at < tokens.size() && tokens.get(at).is(symbol);
  }
}
