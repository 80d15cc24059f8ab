package io.schemadrift.model.sql;

import io.schemadrift.model.sql.SqlDialect.Flag;
import io.schemadrift.model.sql.SqlToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL text into tokens. It accepts any text, and drops comments. */
public final class SqlTokenizer {
  private static final Pattern NUMBER =
      Pattern.compile("(?:[0-9]++(?:\\.(?!\\.)[0-9]*+)?|(?<!\\.)\\.[0-9]++)(?:[eE][+-]?[0-9]++)?");
  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\(?:(\\p{XDigit}{4})|\\+((?:0\\p{XDigit}|10)\\p{XDigit}{4})|\\\\)");
  private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?![0-9])[\\w\\P{ASCII}]*+\\$");

  /** No server has the version 999999: mariadb-dump speaks to the client in such a comment. */
  private static final Pattern CODE_COMMENT = Pattern.compile("/\\*M?!(?!999999)\\d*+");

  private final String text;
  private final SqlDialect dialect;
  private final List<SqlToken> tokens = new ArrayList<>();
  private int at;
  private boolean inCodeComment;

  private SqlTokenizer(String text, SqlDialect dialect) {
    this.text = text;
    this.dialect = dialect;
  }

  /** The tokens of text whose engine is not known. */
  public static List<SqlToken> tokenize(String text) {
    return tokenize(text, SqlDialect.ANY);
  }

  public static List<SqlToken> tokenize(String text, SqlDialect dialect) {
    SqlTokenizer tokenizer = new SqlTokenizer(text, dialect);
    while (tokenizer.at < text.length()) {
      tokenizer.advance();
    }
    return tokenizer.tokens;
  }

  /** Reads on demand, for a script in which only some parts are SQL. */
  public static SqlTokenizer over(String text, SqlDialect dialect) {
    return new SqlTokenizer(text, dialect);
  }

  /** The next token, or empty at the end of the text. */
  public Optional<SqlToken> next() {
    // The one before is kept, as it may be the E of a string.
    tokens.subList(0, Math.max(0, tokens.size() - 1)).clear();
    int before = tokens.size();
    while (tokens.size() == before && at < text.length()) {
      advance();
    }
    return tokens.size() == before ? Optional.empty() : Optional.of(tokens.get(before));
  }

  /** Goes on reading at this offset. */
  public void seek(int offset) {
    at = offset;
  }

  private void advance() {
    int start = at;
    char first = text.charAt(at);
    if (isSpace(first) || first == '\uFEFF') {
      at++;
    } else if (atLineComment(first) && !dialect.has(Flag.NO_COMMENTS)) {
      skipLine();
    } else if (dialect.has(Flag.CODE_IN_COMMENTS) && skipMarkOfCode(first)) {
      inCodeComment = first == '/';
    } else if (text.startsWith("/*", at) && !dialect.has(Flag.NO_COMMENTS)) {
      skipBracketedComment();
    } else if (first == '\'') {
      add(Kind.STRING, quoted(first, dialect.has(Flag.BACKSLASH_IN_STRINGS) || afterE()), start);
    } else if (first == '"') {
      add(Kind.QUOTED_NAME, quoted(first, dialect.has(Flag.BACKSLASH_IN_DOUBLE_QUOTES)), start);
    } else if (first == '`' || (first == '[' && dialect.has(Flag.BRACKETED_NAMES))) {
      add(Kind.QUOTED_NAME, quoted(first == '[' ? ']' : first, false), start);
    } else if ((first == 'U' || first == 'u')
        && (at("U&'") || at("U&\""))
        && dialect.has(Flag.UNICODE_ESCAPES)) {
      at += 2;
      char quote = text.charAt(at);
      add(
          quote == '"' ? Kind.QUOTED_NAME : Kind.STRING,
          decodeUnicode(quoted(quote, false)),
          start);
    } else if (Character.isLetter(first) || first == '_' || first > 127) {
      do {
        at++;
      } while (at < text.length() && isWordPart(text.charAt(at)));
      add(Kind.WORD, text.substring(start, at), start);
    } else if (!readNumber(first) && !readDollarQuoted(first)) {
      at++;
      add(Kind.SYMBOL, String.valueOf(first), start);
    }
  }

  private boolean at(String start) {
    return text.regionMatches(true, at, start, 0, start.length());
  }

  private boolean isSpace(char c) {
    return c < 128
        ? Character.isWhitespace(c)
        : Character.isSpaceChar(c) && dialect.has(Flag.UNICODE_SPACES);
  }

  private boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$' || (c > 127 && !isSpace(c));
  }

  private boolean atLineComment(char first) {
    return switch (first) {
      case '-' ->
          at("--")
              && (!dialect.has(Flag.HASH_COMMENTS)
                  || at + 2 == text.length()
                  || text.charAt(at + 2) <= ' ');
      case '#' -> dialect.has(Flag.HASH_COMMENTS);
      case '/' -> at("//") && dialect.has(Flag.SLASH_COMMENTS);
      default -> false;
    };
  }

  private boolean skipMarkOfCode(char first) {
    if (first == '*' && inCodeComment && at("*/")) {
      at += 2;
      return true;
    } else if (first != '/') {
      return false;
    }
    Matcher mark = CODE_COMMENT.matcher(text).region(at, text.length());
    boolean found = mark.lookingAt();
    at = found ? mark.end() : at;
    return found;
  }

  private void skipLine() {
    String ends = dialect.has(Flag.CR_ENDS_COMMENTS) ? "\r\n" : "\n";
    while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) {
      at++;
    }
  }

  private void skipBracketedComment() {
    at += 2;
    for (int depth = 1; depth > 0 && at < text.length(); at++) {
      if (at("*/") || (at("/*") && dialect.has(Flag.NESTED_COMMENTS))) {
        depth += text.charAt(at++) == '*' ? -1 : 1;
      }
    }
  }

  private boolean readNumber(char first) {
    if (!Character.isDigit(first) && first != '.') {
      return false;
    }
    Matcher number = NUMBER.matcher(text).region(at, text.length()).useTransparentBounds(true);
    if (!number.lookingAt()) {
      return false;
    }
    at = number.end();
    add(Kind.NUMBER, number.group(), number.start());
    return true;
  }

  /** A tag that never comes again opens no string, and so hides nothing. */
  private boolean readDollarQuoted(char first) {
    if (first != '$' || !dialect.has(Flag.DOLLAR_QUOTES)) {
      return false;
    }
    Matcher tag = DOLLAR_TAG.matcher(text).region(at, text.length());
    int close = tag.lookingAt() ? text.indexOf(tag.group(), tag.end()) : -1;
    if (close < 0) {
      return false;
    }
    at = close + tag.group().length();
    add(Kind.STRING, text.substring(tag.end(), close), tag.start());
    return true;
  }

  private boolean afterE() {
    if (tokens.isEmpty() || !dialect.has(Flag.E_STRINGS)) {
      return false;
    }
    SqlToken last = tokens.get(tokens.size() - 1);
    return last.end() == at && last.is("e");
  }

  /** Reads to the closing quote, or to the end of the text if there is none. */
  private String quoted(char close, boolean backslashEscapes) {
    at++;
    StringBuilder content = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == close) {
        if (at == text.length() || text.charAt(at) != close) {
          break;
        }
        at++;
      }
      content.append(c);
      if (c == '\\' && backslashEscapes && at < text.length()) {
        content.append(text.charAt(at++));
      }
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
