package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Precedence.Level;
import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Prints normalised terms, so that two lists give one text only if they mean the same. */
record CanonicalText(Dialect dialect) {
  private static final Pattern PLAIN_NAME =
      Pattern.compile("[a-z_\\P{ASCII}][a-z0-9_$\\P{ASCII}]*+");
  private static final List<Level> SEPARATORS =
      List.of(Level.BOUNDARY, Level.OR, Level.XOR, Level.AND);

  String of(List<Term> terms) {
    return of(terms, Precedence.levels(terms), 0);
  }

  /** Conditions that AND, OR or XOR joins are sorted, since H2 prints them in its plan's order. */
  private String of(List<Term> terms, List<Level> levels, int rank) {
    if (rank == SEPARATORS.size()) {
      StringJoiner text = new StringJoiner(" ");
      terms.forEach(term -> text.add(of(term)));
      return text.toString();
    }
    Level separator = SEPARATORS.get(rank);
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= terms.size(); i++) {
      if (i == terms.size() || levels.get(i) == separator) {
        parts.add(of(terms.subList(start, i), levels.subList(start, i), rank + 1));
        if (separator == Level.BOUNDARY && i < terms.size()) {
          parts.add(of(terms.get(i)));
        }
        start = i + 1;
      }
    }
    if (separator != Level.BOUNDARY) {
      parts.sort(null);
    }
    return parts.size() == 1 ? parts.get(0) : String.join(" " + separator + " ", parts);
  }

  private String of(Term term) {
    if (term.referent() != null) {
      return "@" + term.referent().key();
    }
    String qualifiers =
        term.qualifiers().stream()
            .map(part -> Quotes.name(part) + ".")
            .collect(Collectors.joining());
    return switch (term.kind()) {
      case GROUP -> "(" + Quotes.string(term.text()) + of(term.children()) + ")";
      case CAST ->
          "CAST("
              + of(term.children())
              + " AS "
              + qualifiers
              + Quotes.string(dialect.castTarget(term.text()))
              + ")";
      case STRING -> Quotes.string(term.text());
      case QUOTED_NAME ->
          qualifiers + (needsQuotes(term.text()) ? Quotes.name(term.text()) : term.text());
      default -> qualifiers + term.text();
    };
  }

  private static boolean needsQuotes(String name) {
    return Keywords.isReserved(name) || !PLAIN_NAME.matcher(name).matches();
  }
}
