package io.schemadrift.model.sql;

import java.util.Locale;

/**
 * A piece of SQL text.
 *
 * @param kind what it is
 * @param text its content, without quotes. A backslash escape stays as it was written, since each
 *     engine has its own.
 * @param start the offset of its first character
 * @param end the offset after its last character
 */
public record SqlToken(Kind kind, String text, int start, int end) {
  /** The kinds of token. A symbol is always one character. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL
  }

  public boolean isWord() {
    return kind == Kind.WORD;
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  public boolean isSymbol() {
    return kind == Kind.SYMBOL;
  }

  /** Whether this is that unquoted word, in any case, or that symbol. */
  public boolean is(String wordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(wordOrSymbol);
  }

  public String lower() {
    return text.toLowerCase(Locale.ROOT);
  }
}
