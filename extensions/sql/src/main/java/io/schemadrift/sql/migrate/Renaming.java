package io.schemadrift.sql.migrate;

import io.schemadrift.model.sql.SqlToken;
import java.util.List;
import java.util.stream.IntStream;

/** An old name and a new one, each as the keys of its parts. */
record Renaming(List<String> from, List<String> to) {
  /**
   * Takes each side for one dotted name.
   *
   * @param statement where the tokens stand, for messages
   */
  static Renaming of(Words statement, List<SqlToken> from, List<SqlToken> to) {
    return new Renaming(oneName(statement, from), oneName(statement, to));
  }

  private static List<String> oneName(Words statement, List<SqlToken> tokens) {
    Words words = new Words(statement.script(), tokens);
    List<String> path = words.path();
    if (path.isEmpty() || !words.rest().isEmpty()) {
      throw statement.unreadable("it does not have one old name and one new name");
    }
    return path;
  }

  /** Reads the rest of {@code words} as {@code a TO b}. */
  static Renaming around(Words words) {
    List<SqlToken> rest = words.rest();
    int to =
        IntStream.range(0, rest.size())
            .filter(i -> rest.get(i).is("to"))
            .findFirst()
            .orElseThrow(() -> words.unreadable("TO is missing"));
    // MariaDB can wait for a lock here.
    int end =
        to > 2 && rest.get(to - 2).is("wait")
            ? to - 2
            : to > 1 && rest.get(to - 1).is("nowait") ? to - 1 : to;
    return of(words, rest.subList(0, end), rest.subList(to + 1, rest.size()));
  }

  String newName() {
    return to.get(to.size() - 1);
  }
}
