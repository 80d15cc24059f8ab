package io.schemadrift.diff.sql;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/**
 * A unit of SQL text, as it is compared.
 *
 * @param kind what it is
 * @param text a literal's value, an operator, a cast's type, a group's opening bracket, or the last
 *     part of a name
 * @param qualifiers the parts of a name before its last
 * @param children what a group holds
 */
public record Term(Kind kind, String text, List<String> qualifiers, List<Term> children) {
  private static final int LONGEST_NUMBER = 1000;

  public enum Kind {
    WORD,
    /** A word that is a keyword elsewhere, but stands where only a name can. */
    BARE_NAME,
    QUOTED_NAME,
    STRING,
    NUMBER,
    OPERATOR,
    CAST,
    GROUP
  }

  static Term of(Kind kind, String text) {
    return new Term(kind, text, List.of(), List.of());
  }

  public static Term group(String bracket, List<Term> children) {
    return new Term(Kind.GROUP, bracket, List.of(), children);
  }

  /** One text for all spellings of a number, or the text itself if it is none. */
  static String canonicalNumber(String text) {
    try {
      return text.length() > LONGEST_NUMBER
          ? text
          : new BigDecimal(text).stripTrailingZeros().toString();
    } catch (NumberFormatException | ArithmeticException notANumber) {
      return text;
    }
  }

  /** The text in lower case if this is a bare word, which may be a keyword. Otherwise empty. */
  public String word() {
    return kind == Kind.WORD && qualifiers.isEmpty() ? text.toLowerCase(Locale.ROOT) : "";
  }

  public boolean isWord(String lowerCase) {
    return kind == Kind.WORD && qualifiers.isEmpty() && text.equalsIgnoreCase(lowerCase);
  }

  public boolean isOperator(String symbol) {
    return kind == Kind.OPERATOR && text.equals(symbol);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.BARE_NAME || kind == Kind.QUOTED_NAME;
  }

  public boolean isParentheses() {
    return kind == Kind.GROUP && text.equals("(");
  }

  public boolean isLiteral() {
    return kind == Kind.STRING
        || kind == Kind.NUMBER
        || isWord("true")
        || isWord("false")
        || isWord("null");
  }
}
