package io.schemadrift.diff.sql;

import io.schemadrift.model.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A unit of SQL text, as it is compared.
 *
 * @param kind what it is
 * @param text a literal's value, an operator, a cast's type, what opens a group, or the last part
 *     of a name
 * @param qualifiers the parts of a name before its last, or the schema of a cast's type
 * @param children what a group holds, or what is cast
 * @param referent what a resolved name stands for
 */
public record Term(
    Kind kind,
    String text,
    List<String> qualifiers,
    List<Term> children,
    @Nullable Referent referent) {
  private static final int LONGEST_NUMBER = 1000;

  /** The kinds of term. */
  public enum Kind {
    /** A keyword or a name without quotes, in lower case. */
    WORD,
    QUOTED_NAME,
    /** A name that is known to stand for a column or a table. */
    RESOLVED_NAME,
    STRING,
    NUMBER,
    OPERATOR,
    CAST,
    /** Brackets, a {@code CASE}, or one part of a query. */
    GROUP
  }

  Term(Kind kind, String text, List<String> qualifiers, List<Term> children) {
    this(kind, text, qualifiers, children, null);
  }

  static Term of(Kind kind, String text) {
    return new Term(kind, text, List.of(), List.of());
  }

  static Term of(Referent referent) {
    return new Term(Kind.RESOLVED_NAME, referent.name(), List.of(), List.of(), referent);
  }

  public static Term group(String bracket, List<Term> children) {
    return new Term(Kind.GROUP, bracket, List.of(), children);
  }

  /** A part of a query, such as one condition, kept apart from the words around it. */
  static Term part(List<Term> children) {
    return group("{", children);
  }

  static Term cast(List<Term> operand, String type) {
    return new Term(Kind.CAST, type, List.of(), operand);
  }

  Term withChildren(List<Term> others) {
    return new Term(kind, text, qualifiers, others);
  }

  Term withQualifiers(List<String> others) {
    return new Term(kind, text, others, children);
  }

  /** The term at a place, or one that is nothing at all if the list has no such place. */
  static Term at(List<Term> terms, int place) {
    return place >= 0 && place < terms.size() ? terms.get(place) : of(Kind.OPERATOR, "");
  }

  static Term last(List<Term> terms) {
    return at(terms, terms.size() - 1);
  }

  /** The stretches between the separators. */
  static List<List<Term>> split(List<Term> terms, Predicate<Term> isSeparator) {
    List<List<Term>> stretches = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= terms.size(); i++) {
      if (i == terms.size() || isSeparator.test(terms.get(i))) {
        stretches.add(terms.subList(start, i));
        start = i + 1;
      }
    }
    return stretches;
  }

  /** The stretches, with commas between them. */
  static List<Term> commaSeparated(List<List<Term>> stretches) {
    List<Term> terms = new ArrayList<>();
    for (List<Term> stretch : stretches) {
      terms.add(of(Kind.OPERATOR, ","));
      terms.addAll(stretch);
    }
    return terms.subList(Math.min(1, terms.size()), terms.size());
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

  /** The text if this is a bare word, which may be a keyword. Otherwise empty. */
  public String word() {
    return kind == Kind.WORD && qualifiers.isEmpty() ? text : "";
  }

  public boolean isWord(String lowerCase) {
    return word().equals(lowerCase);
  }

  public boolean isOperator(String symbol) {
    return kind == Kind.OPERATOR && text.equals(symbol);
  }

  boolean isComma() {
    return isOperator(",");
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME || kind == Kind.RESOLVED_NAME;
  }

  public boolean isParentheses() {
    return kind == Kind.GROUP && text.equals("(");
  }

  boolean isSquareBrackets() {
    return kind == Kind.GROUP && text.equals("[");
  }

  public boolean isLiteral() {
    return kind == Kind.STRING
        || kind == Kind.NUMBER
        || isWord("true")
        || isWord("false")
        || isWord("null");
  }

  /** The types that a column has on the two sides: one, two if it was retyped, none if unknown. */
  List<DataType> types() {
    return referent == null ? List.of() : referent.types();
  }
}
