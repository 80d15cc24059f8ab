package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Precedence.Level;
import io.schemadrift.diff.sql.Term.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives one spelling to the calls that have several. */
final class Synonyms {
  private static final Set<String> NOW =
      Keywords.words("now current_timestamp transaction_timestamp");
  private static final Set<String> OF_OVERLAY = Keywords.words("placing from for");
  private static final Map<String, String> TRIMS =
      Map.of("both", "btrim", "leading", "ltrim", "trailing", "rtrim");

  private Synonyms() {}

  /** One list of terms, whose groups are done already. */
  static List<Term> unified(List<Term> terms, Dialect dialect) {
    List<Term> unified = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      Term arguments = Term.at(terms, i + 1);
      if (NOW.contains(term.word()) && arguments.isParentheses()) {
        unified.add(Term.of(Kind.WORD, "current_timestamp"));
        i += arguments.children().isEmpty() ? 1 : 0;
      } else if (dialect.printsStandardCallsTwoWays()
          && !term.word().isEmpty()
          && arguments.isParentheses()) {
        unified.addAll(plainCall(term, arguments));
        i++;
      } else {
        unified.add(term);
      }
    }
    return timeZoneAsCall(unified);
  }

  /**
   * From version 14 on, PostgreSQL keeps the standard's keywords, where it used to print a call.
   */
  private static List<Term> plainCall(Term function, Term arguments) {
    List<Term> inner = arguments.children();
    String trim = TRIMS.get(Term.at(inner, 0).word());
    if (function.isWord("substring") && inner.stream().anyMatch(term -> term.isWord("from"))) {
      return call(
          "substring", Term.split(inner, term -> term.isWord("from") || term.isWord("for")));
    } else if (function.isWord("overlay")) {
      return call(
          "overlay", Term.split(inner, term -> term.isComma() || OF_OVERLAY.contains(term.word())));
    } else if (function.isWord("position")) {
      return call("position", reversed(inner, "in"));
    } else if (function.isWord("trim") && trim != null) {
      return call(trim, reversed(inner.subList(1, inner.size()), "from"));
    }
    return List.of(function, arguments);
  }

  private static List<List<Term>> reversed(List<Term> terms, String separator) {
    List<List<Term>> arguments = new ArrayList<>(Term.split(terms, term -> term.isWord(separator)));
    arguments.removeIf(List::isEmpty);
    Collections.reverse(arguments);
    return arguments;
  }

  /**
   * Reads {@code x AT TIME ZONE z}, where it is all that the list holds, as {@code timezone(z, x)}.
   */
  private static List<Term> timeZoneAsCall(List<Term> terms) {
    for (int at = 1; at <= 2; at++) {
      if (Term.at(terms, at).isWord("at")
          && Term.at(terms, at + 1).isWord("time")
          && Term.at(terms, at + 2).isWord("zone")) {
        List<Term> moment = terms.subList(0, at);
        List<Term> zone = terms.subList(at + 3, terms.size());
        return isOneValue(moment) && isOneValue(zone)
            ? call("timezone", List.of(zone, moment))
            : terms;
      }
    }
    return terms;
  }

  private static boolean isOneValue(List<Term> terms) {
    return Precedence.levels(terms).stream().allMatch(level -> level.isAbove(Level.SIGN));
  }

  private static List<Term> call(String function, List<List<Term>> arguments) {
    return List.of(
        Term.of(Kind.WORD, function),
        Term.group("(", Precedence.withoutRedundantBrackets(Term.commaSeparated(arguments))));
  }
}
