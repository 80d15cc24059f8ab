package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import java.util.List;
import java.util.Set;

/** The words that give SQL its structure. Many are names too, so their place decides. */
final class Keywords {
  static final Set<String> SET_OPERATORS = words("union intersect except");

  /** These start the clauses that follow {@code FROM}. */
  static final Set<String> CLAUSES =
      words("where group having window qualify order limit offset fetch");

  static final Set<String> JOINS =
      words(
          "join straight_join inner left right full cross natural semi anti asof positional on using");

  /** What these do in {@code FROM} depends on what the columns are called. */
  static final Set<String> READ_NAMES = words("natural pivot unpivot");

  /** No engine takes these for a name, unless they are in quotes. */
  private static final Set<String> RESERVED =
      words(
          """
          select distinct all from where group having order limit union intersect except join on
          using as case when then else and or not is in between null true false isnull notnull
          collate exists current_date current_time current_timestamp current_user""");

  private static final Set<String> BEFORE_AN_OPERAND =
      words(
          """
          select distinct all where on having by when then else and or xor not is like ilike glob
          regexp match between symmetric escape from for div mod zone to both leading trailing
          placing variadic""");

  private Keywords() {}

  static Set<String> words(String spaced) {
    return Set.of(spaced.split("\\s+", -1));
  }

  static boolean isReserved(String word) {
    return RESERVED.contains(word);
  }

  /** Whether a value comes after this term. */
  static boolean expectsOperand(Term term) {
    return term.kind() == Kind.OPERATOR || BEFORE_AN_OPERAND.contains(term.word());
  }

  /** Whether the term at a place is one of these words, and is no name there. */
  static boolean standsAt(List<Term> terms, int place, Set<String> keywords) {
    String word = terms.get(place).word();
    if (!keywords.contains(word)) {
      return false;
    }
    Term previous = Term.at(terms, place - 1);
    return switch (word) {
      case "from" -> !previous.isWord("distinct");
      case "group", "order" -> Term.at(terms, place + 1).isWord("by");
      default -> isReserved(word) || !expectsOperand(previous);
    };
  }
}
