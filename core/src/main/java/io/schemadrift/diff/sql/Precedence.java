package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether brackets matter. Where dialects bind an operator differently, they do. */
final class Precedence {
  private static final int BOUNDARY = 0;
  private static final int OR = 1;
  private static final int AND = 2;
  private static final int NOT = 3;
  private static final int COMPARISON = 4;
  private static final int UNCERTAIN = 5;
  private static final int SUM = 6;
  private static final int PRODUCT = 7;
  private static final int TIGHT = 8;
  private static final int OPERAND = 9;

  private static final Set<String> BOUNDARIES =
      Set.of(
          "select", "where", "on", "having", "by", "case", "when", "then", "else", "end", "as",
          "asc", "desc", "group", "order", "limit", "union", "from", "join", "left", "right",
          "inner", "full", "cross", "with");
  private static final Set<String> FUNCTIONS_TOO =
      Set.of("left", "right", "group", "with", "as", "from", "join");
  private static final Set<String> CLAUSES = Set.of("select", "values", "with", "join", "table");

  private static final Set<String> AFTER_A_TABLE =
      Set.of("using", "natural", "except", "intersect", "window", "offset", "fetch", "for");

  private static final Set<String> UNRESERVED =
      Set.of("at", "by", "div", "escape", "glob", "mod", "regexp", "xor");

  private Precedence() {}

  /** Whether {@code left (inner) right} means the same without the brackets. */
  static boolean bracketsAreRedundant(@Nullable Term left, List<Term> inner, @Nullable Term right) {
    if (inner.isEmpty() || (left != null && takesArguments(left))) {
      return false;
    }
    int loosest = OPERAND;
    for (Term term : inner) {
      if (term.isOperator(",") || CLAUSES.contains(term.word())) {
        return false;
      }
      int level = of(term);
      loosest = Math.min(loosest, level == BOUNDARY ? UNCERTAIN : level);
    }
    int onLeft = asNeighbour(left);
    int onRight = asNeighbour(right);
    boolean associative = loosest == AND || loosest == OR;
    boolean groupsLeftward = associative || loosest == SUM || loosest == PRODUCT;
    return (loosest > onLeft || (loosest == onLeft && associative))
        && (loosest > onRight || (loosest == onRight && groupsLeftward));
  }

  /** Whether a sign after this term belongs to the number that follows. */
  static boolean expectsOperand(@Nullable Term term) {
    return term == null
        || term.kind() == Kind.OPERATOR
        || (term.isName() && of(term) != OPERAND && !term.isWord("end"));
  }

  /** Whether a word that some engines take for a keyword is a column's or function's name here. */
  static boolean isUnreservedName(@Nullable Term left, Term term) {
    return UNRESERVED.contains(term.word())
        && expectsOperand(left)
        && !(left != null && (left.isWord("order") || left.isWord("group")));
  }

  /** Whether the term is a name of the user's, and no keyword that can follow a table. */
  static boolean isOwnName(Term term) {
    return term.isName() && of(term) == OPERAND && !AFTER_A_TABLE.contains(term.word());
  }

  private static boolean takesArguments(Term term) {
    return term.isWord("in")
        || FUNCTIONS_TOO.contains(term.word())
        || (term.isName() && of(term) == OPERAND);
  }

  private static int asNeighbour(@Nullable Term term) {
    if (term == null) {
      return BOUNDARY;
    }
    int level = of(term);
    return level == UNCERTAIN || level == OPERAND ? TIGHT : level;
  }

  private static int of(Term term) {
    if (term.kind() == Kind.OPERATOR) {
      return switch (term.text()) {
        case "," -> BOUNDARY;
        case "=", "<>", "<", ">", "<=", ">=" -> COMPARISON;
        case "+", "-" -> SUM;
        case "*", "/", "%" -> PRODUCT;
        default -> UNCERTAIN;
      };
    }
    String word = term.word();
    return switch (word) {
      case "or", "xor" -> OR;
      case "and" -> AND;
      case "not" -> NOT;
      case "is", "in", "like", "ilike", "between", "similar", "regexp", "glob" -> COMPARISON;
      case "at", "collate", "div", "mod", "escape" -> UNCERTAIN;
      default -> BOUNDARIES.contains(word) ? BOUNDARY : OPERAND;
    };
  }
}
