package io.schemadrift.model.sql;

import io.schemadrift.model.sql.SqlToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL text of any dialect into tokens. It accepts any text, and drops comments. */
public final class SqlTokenizer {
  private static final Pattern NUMBER =
      Pattern.compile("(?:[0-9]++(?:\\.[0-9]*+)?|\\.[0-9]++)(?:[eE][+-]?[0-9]++)?");
  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\(?:(\\p{XDigit}{4})|\\+((?:0\\p{XDigit}|10)\\p{XDigit}{4})|\\\\)");

  private final String text;
  private final List<SqlToken> tokens = new ArrayList<>();
  private int at;

  private SqlTokenizer(String text) {
    this.text = text;
  }

  public static List<SqlToken> tokenize(String text) {
    SqlTokenizer tokenizer = new SqlTokenizer(text);
    while (tokenizer.at < text.length()) {
      tokenizer.advance();
    }
    return tokenizer.tokens;
  }

  private void advance() {
    int start = at;
    char first = text.charAt(at);
    if (Character.isWhitespace(first) || Character.isSpaceChar(first) || first == '\uFEFF') {
      at++;
    } else if (text.startsWith("--", at)) {
      skipPast("\n");
    } else if (text.startsWith("/*", at)) {
      skipPast("*/");
    } else if (first == '\'' || first == '"' || first == '`') {
      add(first == '\'' ? Kind.STRING : Kind.QUOTED_NAME, quoted(), start);
    } else if (text.regionMatches(true, at, "U&'", 0, 3)
        || text.regionMatches(true, at, "U&\"", 0, 3)) {
      at += 2;
      Kind kind = text.charAt(at) == '\'' ? Kind.STRING : Kind.QUOTED_NAME;
      add(kind, decodeUnicode(quoted()), start);
    } else if (Character.isLetter(first) || first == '_' || first > 127) {
      do {
        at++;
      } while (at < text.length() && isWordPart(text.charAt(at)));
      add(Kind.WORD, text.substring(start, at), start);
    } else {
      numberOrSymbol(first);
    }
  }

  private void numberOrSymbol(char first) {
    int start = at;
    if (Character.isDigit(first) || first == '.') {
      Matcher number = NUMBER.matcher(text).region(at, text.length());
      if (number.lookingAt()) {
        at = number.end();
        add(Kind.NUMBER, number.group(), start);
        return;
      }
    }
    at++;
    add(Kind.SYMBOL, String.valueOf(first), start);
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c)
        || c == '_'
        || c == '$'
        || (c > 127 && !Character.isSpaceChar(c));
  }

  private void skipPast(String end) {
    int found = text.indexOf(end, at + 2);
    at = found < 0 ? text.length() : found + end.length();
  }

  /** Reads to the closing quote, or to the end of the text if there is none. */
  private String quoted() {
    char quote = text.charAt(at++);
    StringBuilder content = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == quote) {
        if (at == text.length() || text.charAt(at) != quote) {
          break;
        }
        at++;
      }
      content.append(c);
    }
    return content.toString();
  }

  private static String decodeUnicode(String escaped) {
    return UNICODE_ESCAPE
        .matcher(escaped)
        .replaceAll(
            escape -> {
              String hex = escape.group(1) != null ? escape.group(1) : escape.group(2);
              return Matcher.quoteReplacement(
                  hex == null ? "\\" : Character.toString(Integer.parseInt(hex, 16)));
            });
  }

  private void add(Kind kind, String content, int start) {
    tokens.add(new SqlToken(kind, content, start, at));
  }
}
