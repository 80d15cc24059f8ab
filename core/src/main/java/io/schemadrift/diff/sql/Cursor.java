package io.schemadrift.diff.sql;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Reads a list of terms from left to right. */
final class Cursor {
  private final List<Term> terms;
  private int next;

  Cursor(List<Term> terms) {
    this.terms = terms;
  }

  boolean hasMore() {
    return next < terms.size();
  }

  Term peek() {
    return Term.at(terms, next);
  }

  Term peekSecond() {
    return Term.at(terms, next + 1);
  }

  Term take() {
    Term term = peek();
    next = Math.min(next + 1, terms.size());
    return term;
  }

  /** Takes the next term if it is this word. */
  boolean skip(String word) {
    boolean found = peek().isWord(word);
    next += found ? 1 : 0;
    return found;
  }

  /** Moves terms to {@code target} for as long as they are among these words. */
  void copy(List<Term> target, String... words) {
    while (List.of(words).contains(peek().word())) {
      target.add(take());
    }
  }

  /** Takes all that comes before the next of these keywords. */
  List<Term> until(Set<String> keywords) {
    return until(keywords, term -> false);
  }

  List<Term> until(Set<String> keywords, Predicate<Term> alsoEnds) {
    int start = next;
    while (hasMore() && !Keywords.standsAt(terms, next, keywords) && !alsoEnds.test(peek())) {
      next++;
    }
    return terms.subList(start, next);
  }

  List<Term> rest() {
    return until(Set.of());
  }
}
