package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.catalog.DdlTerm;
import io.schemadrift.model.sql.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Reads {@code "new"} as SQLite does: as a string, unless something has that name. Renaming or
 * dropping any column makes SQLite respell every such string in the database as {@code 'new'}.
 */
final class DoubleQuotes {
  private static final List<String> BEFORE_A_NAME =
      List.of(".", "as", "from", "join", "collate", "over");

  private DoubleQuotes() {}

  /** The terms with those strings in single quotes. {@code isName} is asked about folded text. */
  static List<DdlTerm> resolve(List<DdlTerm> terms, Predicate<String> isName) {
    List<DdlTerm> resolved = new ArrayList<>(terms.size());
    for (int i = 0; i < terms.size(); i++) {
      DdlTerm term = terms.get(i);
      if (term.isGroup()) {
        resolved.add(new DdlTerm(term.kind(), "", term.spaced(), resolve(term.children(), isName)));
      } else if (isAmbiguous(terms, i) && !isName.test(Ascii.fold(term.value()))) {
        resolved.add(term.asString());
      } else {
        resolved.add(term);
      }
    }
    return resolved;
  }

  /** Whether the term is in double quotes, at a place where a string could stand. */
  static boolean isAmbiguous(List<DdlTerm> terms, int at) {
    if (terms.get(at).kind() != DdlTerm.Kind.DOUBLE_QUOTED) {
      return false;
    }
    boolean qualifiesOrCalls =
        at + 1 < terms.size() && (terms.get(at + 1).is(".") || terms.get(at + 1).isGroup());
    return !qualifiesOrCalls && !(at > 0 && introducesName(terms, at - 1));
  }

  private static boolean introducesName(List<DdlTerm> terms, int at) {
    boolean comparison = terms.get(at).is("from") && at > 0 && terms.get(at - 1).is("distinct");
    return !comparison && BEFORE_A_NAME.stream().anyMatch(terms.get(at)::is);
  }
}
