package io.schemadrift.diff.match;

import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.List;

/** Finds generated columns that only repeat another column, as one does that keeps an old name. */
public final class Aliases {
  private static final Grounds GROUNDS =
      new Grounds(
          0.95,
          List.of(
              "it stands in the old column's place, and the old name is now generated from it"));

  private Aliases() {}

  /** Whether {@code alias} is computed as nothing but {@code original}, of the same table. */
  public static boolean repeats(Column alias, Column original) {
    List<SqlToken> tokens =
        alias
            .generation()
            .value()
            .filter(Generation::isComputed)
            .flatMap(Generation::expression)
            .stream()
            .flatMap(sql -> SqlTokenizer.tokenize(sql).stream())
            .filter(token -> !token.is("(") && !token.is(")"))
            .toList();
    return tokens.size() == 1
        && tokens.get(0).isName()
        && tokens.get(0).text().equalsIgnoreCase(original.name())
        && alias.type().spelling().equalsIgnoreCase(original.type().spelling());
  }

  /**
   * Pairs a stored column with the new one in its place, if its name has become that one's alias.
   */
  static void match(ColumnTree tree, Guesser guesser) {
    if (!guesser.accepts(GROUNDS.confidence())) {
      return;
    }
    List<Column> before = tree.pairing().before();
    List<Column> after = tree.pairing().after();
    for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
      Column was = before.get(i);
      Column is = after.get(i);
      if (!was.name().equals(is.name())
          && after.size() > before.size()
          && was.generation().value().filter(Generation::isComputed).isEmpty()
          && !tree.provesDistinct(was, is)
          && after.subList(before.size(), after.size()).stream()
              .anyMatch(alias -> alias.name().equals(was.name()) && repeats(alias, is))
          && before.stream().noneMatch(column -> column.name().equals(is.name()))) {
        tree.pairing().match(i, i, GROUNDS);
      }
    }
  }
}
