package io.schemadrift.sql.text;

import io.schemadrift.model.sql.SqlToken;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Respells what only MySQL's scripts have, and keeps every line in its place. */
public final class MySqlText {
  private static final Pattern DELIMITER =
      Pattern.compile("(?im)^[ \\t]*+delimiter[ \\t]++([^\\s\\w;]++)");

  /** A comment. MySQL runs what the group holds. */
  private static final Pattern COMMENT =
      Pattern.compile("(?s)/\\*M?!\\d*+(.*?)(?:\\*/|\\z)|/\\*.*?(?:\\*/|\\z)|(?:--|#)[^\\n]*+");

  private MySqlText() {}

  public static String plain(String script, Dialect dialect) {
    Matcher delimiter = DELIMITER.matcher(script);
    String text =
        delimiter.find()
            ? script.replaceAll("(?m)" + Pattern.quote(delimiter.group(1)) + "[ \\t]*$", ";")
            : script;
    List<SqlToken> tokens = dialect.tokenize(text);
    StringBuilder plain = new StringBuilder();
    int at = 0;
    for (int i = 0; i < tokens.size(); i++) {
      SqlToken token = tokens.get(i);
      plain.append(withCodeOfComments(text.substring(at, token.start())));
      // A name can start with a digit, as 2fa does.
      boolean startsName =
          token.kind() == SqlToken.Kind.NUMBER
              && i + 1 < tokens.size()
              && tokens.get(i + 1).isWord()
              && tokens.get(i + 1).start() == token.end()
              && !(token.text().equals("0")
                  && tokens.get(i + 1).text().matches("x\\p{XDigit}+|b[01]+"));
      at = startsName ? tokens.get(++i).end() : token.end();
      String written = text.substring(token.start(), at);
      plain.append(startsName ? written.replaceAll("[^.]+", "`$0`") : written);
    }
    return plain + withCodeOfComments(text.substring(at));
  }

  private static String withCodeOfComments(String betweenTokens) {
    return COMMENT
        .matcher(betweenTokens)
        .replaceAll(comment -> comment.group(1) == null ? "$0" : " $1 ");
  }
}
