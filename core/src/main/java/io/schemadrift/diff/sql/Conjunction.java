package io.schemadrift.diff.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The conditions of a WHERE clause, which an engine may print in the order of its latest plan.
 *
 * @param conditions those that AND joins, or the whole clause if it has an OR
 * @param end the place of the first term after the clause
 */
record Conjunction(List<List<Term>> conditions, int end) {
  private static final Set<String> LATER_CLAUSES =
      Set.of(
          "group having window qualify order limit offset fetch for union intersect except"
              .split(" ", -1));

  static Conjunction read(List<Term> terms, int start) {
    List<List<Term>> conditions = new ArrayList<>();
    int from = start;
    int end = start;
    int openCases = 0;
    boolean inBetween = false;
    boolean hasOr = false;
    for (; end < terms.size() && !LATER_CLAUSES.contains(terms.get(end).word()); end++) {
      String word = terms.get(end).word();
      if (word.equals("case") || openCases > 0) {
        openCases += word.equals("case") ? 1 : 0;
        openCases -= word.equals("end") ? 1 : 0;
      } else if (word.equals("and")) {
        if (!inBetween) {
          conditions.add(terms.subList(from, end));
          from = end + 1;
        }
        inBetween = false;
      } else {
        inBetween |= word.equals("between");
        hasOr |= word.equals("or") || word.equals("xor");
      }
    }
    conditions.add(terms.subList(from, end));
    return new Conjunction(hasOr ? List.of(terms.subList(start, end)) : conditions, end);
  }
}
