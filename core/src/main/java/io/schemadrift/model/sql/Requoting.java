package io.schemadrift.model.sql;

import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.sql.SqlDialect.Flag;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Puts the names and strings of stored SQL text into the quotes of a syntax. */
public final class Requoting {
  private static final SqlDialect STORED = SqlDialect.PLAIN.with(Flag.NO_COMMENTS);

  private Requoting() {}

  /** Rewrites what has quotes already. */
  public static String ofQuoted(String sql, SqlSyntax syntax) {
    return rewrite(
        sql,
        syntax,
        token -> token.kind() == SqlToken.Kind.STRING || token.kind() == SqlToken.Kind.QUOTED_NAME);
  }

  /**
   * Quotes every name of a list or of a qualified name. A reader leaves a plain word bare, in the
   * letter case that the catalog has, even if it is a keyword.
   */
  static String ofNames(String sql, SqlSyntax syntax) {
    return rewrite(sql, syntax, SqlToken::isName);
  }

  static String list(List<String> names, SqlSyntax syntax) {
    return names.stream().map(syntax::name).collect(Collectors.joining(", ", "(", ")"));
  }

  static List<SqlToken> tokens(String sql) {
    return SqlTokenizer.tokenize(sql, STORED);
  }

  private static String rewrite(String sql, SqlSyntax syntax, Predicate<SqlToken> which) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (SqlToken token : tokens(sql)) {
      if (which.test(token)) {
        text.append(sql, copied, token.start());
        text.append(token.isName() ? syntax.name(token.text()) : syntax.string(token.text()));
        copied = token.end();
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }
}
