package io.schemadrift.jdbc.catalog;

import java.util.regex.Pattern;

/**
 * Where an engine's quotes and comments start and end.
 *
 * @param token finds one token. Its group {@code word} is a bare word, {@code remark} a comment to
 *     the line's end, and {@code block} the start of a bracketed comment.
 */
public record SqlSyntax(Pattern token, boolean nestsComments) {
  private static final String LETTER = "\\p{L}\\p{M}\\p{N}_";
  private static final String TO_LINE_FEED = "[^\\n]*+";
  private static final String TO_ANY_LINE_END = "[^\\r\\n]*+";
  private static final String NAMES = quoted('"', false) + "|" + quoted('`', false);
  private static final String PLAIN = quoted('\'', false) + "|" + NAMES;
  private static final String DOLLARS =
      "(?<tag>\\$(?:[\\p{L}_][" + LETTER + "]*+)?\\$).*?(?:\\k<tag>|\\z)";
  private static final String RICH = "[Ee]" + quoted('\'', true) + "|" + DOLLARS + "|" + PLAIN;

  /** The syntax of an engine whose settings do not change it. */
  public static SqlSyntax of(String product) {
    return switch (product) {
      case "PostgreSQL", "DuckDB" -> new SqlSyntax(tokens("--" + TO_ANY_LINE_END, RICH), true);
      case "H2" ->
          new SqlSyntax(tokens("(?:--|//)" + TO_ANY_LINE_END, DOLLARS + "|" + PLAIN), true);
      case "SQLite" -> new SqlSyntax(tokens("--" + TO_LINE_FEED, "\\[[^]]*+]|" + PLAIN), false);
      default -> new SqlSyntax(tokens("--" + TO_LINE_FEED, RICH), false);
    };
  }

  /** The syntax of MariaDB and MySQL under a session's {@code sql_mode}. */
  public static SqlSyntax ofMySql(String mode) {
    boolean escapes = !mode.contains("NO_BACKSLASH_ESCAPES");
    String quotes =
        String.join(
            "|",
            quoted('\'', escapes),
            quoted('"', escapes && !mode.contains("ANSI_QUOTES")),
            quoted('`', false));
    return new SqlSyntax(tokens("(?:#|--(?!\\S))" + TO_LINE_FEED, quotes), false);
  }

  /** Where the bracketed comment that is open at {@code from} ends, at the latest with the text. */
  public int endOfComment(String sql, int from) {
    int at = from;
    for (int depth = 1; depth > 0 && at < sql.length(); ) {
      boolean closes = sql.startsWith("*/", at);
      if (closes || (nestsComments && sql.startsWith("/*", at))) {
        depth += closes ? -1 : 1;
        at += 2;
      } else {
        at++;
      }
    }
    return at;
  }

  private static Pattern tokens(String remark, String quotes) {
    return Pattern.compile(
        "(?s)(?<remark>%s)|(?<block>/\\*)|%s|(?<word>[%s][%3$s$]*+)|\\S"
            .formatted(remark, quotes, LETTER));
  }

  private static String quoted(char quote, boolean backslashEscapes) {
    return (backslashEscapes ? "Q(?:[^Q\\\\]++|\\\\.|QQ)*+Q" : "Q[^Q]*+Q").replace('Q', quote);
  }
}
