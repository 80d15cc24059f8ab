package io.schemadrift.diff.match;

import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.model.Column;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds columns that passed their names on, as in {@code RENAME brief TO teaser; RENAME body TO
 * brief}. By name, that would be a column that both moved and changed its type into just that of
 * the column whose place it took.
 */
final class Chains {
  private static final Grounds GROUNDS =
      new Grounds(
          0.9, List.of("each place kept its definition, and a name went to another column"));

  private Chains() {}

  /** Pairs the columns by place, if that explains every name that is not where it was. */
  static void match(ColumnTree tree, Guesser guesser) {
    List<Column> before = tree.pairing().before();
    List<Column> after = tree.pairing().after();
    if (tree.identitiesCount()
        || before.size() > after.size()
        || !guesser.accepts(GROUNDS.confidence())) {
      return;
    }
    int[] renamed =
        IntStream.range(0, before.size())
            .filter(i -> !before.get(i).name().equals(after.get(i).name()))
            .toArray();
    if (renamed.length < 2
        || !IntStream.of(renamed).allMatch(i -> alike(before.get(i), after.get(i)))) {
      return;
    }
    Map<String, Column> heirs = after.stream().collect(Collectors.toMap(Column::name, c -> c));
    List<Boolean> retypedByName =
        IntStream.of(renamed)
            .mapToObj(before::get)
            .filter(was -> heirs.containsKey(was.name()))
            .map(was -> !was.type().equals(heirs.getOrDefault(was.name(), was).type()))
            .toList();
    if (!retypedByName.isEmpty() && !retypedByName.contains(false)) {
      IntStream.of(renamed).forEach(i -> tree.pairing().match(i, i, GROUNDS));
    }
  }

  private static boolean alike(Column was, Column is) {
    return was.type().equals(is.type())
        && was.nullability() == is.nullability()
        && was.defaultValue().equals(is.defaultValue());
  }
}
