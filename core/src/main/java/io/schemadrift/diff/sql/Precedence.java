package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Decides whether brackets matter. Where dialects bind an operator differently, they do. */
final class Precedence {
  /** How tightly a term binds, loosest first. */
  enum Level {
    BOUNDARY,
    OR,
    XOR,
    AND,
    NOT,
    /** An operator of which we know only that it binds tighter than NOT. */
    UNKNOWN,
    COMPARISON,
    /** Tighter than a comparison everywhere, but engines differ on its place among sums. */
    UNCERTAIN,
    SUM,
    PRODUCT,
    SIGN,
    /** The arguments or the subscript of what stands before, or the dot before a field. */
    SUFFIX,
    OPERAND;

    boolean isAbove(Level other) {
      return compareTo(other) > 0;
    }
  }

  private static final Set<String> OPENERS = Keywords.words("select distinct with by when where");
  private static final Set<String> BOUNDARIES =
      Keywords.words(
          """
          select from for where on using having by when then else as asc desc group order limit
          offset fetch qualify window union intersect except join with""");
  private static final Set<String> WITHIN_A_COMPARISON = Keywords.words("not distinct from");

  private Precedence() {}

  /** The level of each term, which depends on whether it follows a value. */
  static List<Level> levels(List<Term> terms) {
    List<Level> levels = new ArrayList<>();
    boolean afterValue = false;
    int openBetweens = 0;
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      Level level = afterValue ? afterAValue(term) : beforeAValue(term);
      if (term.isWord("between")) {
        openBetweens++;
      } else if (level == Level.AND && openBetweens > 0) {
        openBetweens--;
        level = Level.COMPARISON;
      } else if (!afterValue
          && i > 0
          && levels.get(i - 1) == Level.COMPARISON
          && WITHIN_A_COMPARISON.contains(term.word())) {
        level = Level.COMPARISON;
      }
      levels.add(level);
      afterValue =
          term.kind() != Kind.OPERATOR
              && (level.isAbove(Level.SIGN)
                  || level == Level.UNKNOWN
                  || (afterValue && term.isWord("not")));
    }
    return levels;
  }

  private static Level beforeAValue(Term term) {
    if (term.kind() == Kind.OPERATOR) {
      return switch (term.text()) {
        case "," -> Level.BOUNDARY;
        case "+", "-" -> Level.SIGN;
        default -> Level.UNKNOWN;
      };
    } else if (term.isWord("not")) {
      return Level.NOT;
    }
    return OPENERS.contains(term.word()) || term.isWord("from") || term.isWord("values")
        ? Level.BOUNDARY
        : Level.OPERAND;
  }

  private static Level afterAValue(Term term) {
    if (term.kind() == Kind.GROUP) {
      return Level.SUFFIX;
    }
    return switch (term.kind() == Kind.OPERATOR ? term.text() : term.word()) {
      case "," -> Level.BOUNDARY;
      case "or" -> Level.OR;
      case "xor" -> Level.XOR;
      case "and" -> Level.AND;
      case "=",
          "<>",
          "<",
          ">",
          "<=",
          ">=",
          "is",
          "not",
          "in",
          "between",
          "like",
          "ilike",
          "regexp",
          "glob" ->
          Level.COMPARISON;
      case "||", "&", "|", "<<", ">>", "^", "->", "->>", "collate", "div", "mod", "escape" ->
          Level.UNCERTAIN;
      case "+", "-" -> Level.SUM;
      case "*", "/", "%" -> Level.PRODUCT;
      case "." -> Level.SUFFIX;
      default -> BOUNDARIES.contains(term.word()) ? Level.BOUNDARY : Level.UNKNOWN;
    };
  }

  /** The terms without those brackets among them that change nothing. */
  static List<Term> withoutRedundantBrackets(List<Term> terms) {
    List<Level> levels = levels(terms);
    List<Term> bare = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      if (term.isParentheses()
          && levels.get(i) == Level.OPERAND
          && !Term.at(terms, i - 1).isWord("in")
          && standsBare(neighbour(levels, i - 1), term.children(), neighbour(levels, i + 1))) {
        bare.addAll(term.children());
      } else {
        bare.add(term);
      }
    }
    return bare;
  }

  /** How tightly the term at a place may pull at the one beside it. */
  static Level neighbour(List<Level> levels, int place) {
    Level level = place < 0 || place >= levels.size() ? Level.BOUNDARY : levels.get(place);
    return level == Level.UNKNOWN || level == Level.UNCERTAIN ? Level.SIGN : level;
  }

  private static boolean standsBare(Level left, List<Term> inner, Level right) {
    Level loosest = levels(inner).stream().min(Level::compareTo).orElse(Level.BOUNDARY);
    boolean associative = loosest == Level.AND || loosest == Level.XOR || loosest == Level.OR;
    boolean groupsLeftward = associative || loosest == Level.SUM || loosest == Level.PRODUCT;
    return (loosest.isAbove(left) || (loosest == left && associative))
        && (loosest.isAbove(right) || (loosest == right && groupsLeftward));
  }
}
