package io.schemadrift.diff.rename;

import io.schemadrift.diff.match.Pairing;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Finds a removed and an added column that share a telling definition which no rival has. */
final class OnlyCandidates {
  /** Other kinds may hold quantities, which replace each other often: revenue is not cost. */
  private static final Set<DataType.Kind> NEVER_A_QUANTITY =
      Set.of(
          DataType.Kind.TEXT,
          DataType.Kind.BOOLEAN,
          DataType.Kind.DATE,
          DataType.Kind.TIME,
          DataType.Kind.TIMESTAMP,
          DataType.Kind.UUID,
          DataType.Kind.ENUM,
          DataType.Kind.JSON);

  private final BitSet removed;
  private final BitSet added;

  OnlyCandidates(Pairing<Column> pairing, NameClues names) {
    removed = withoutRival(pairing.removed(), pairing.before(), names::wordsBefore);
    added = withoutRival(pairing.added(), pairing.after(), names::wordsAfter);
  }

  private static BitSet withoutRival(
      int[] unmatched, List<Column> columns, IntFunction<List<String>> words) {
    BitSet alone = new BitSet();
    Arrays.stream(unmatched)
        .boxed()
        .collect(Collectors.groupingBy(i -> definition(columns.get(i))))
        .values()
        .stream()
        .filter(alike -> alike.size() == 1)
        .map(alike -> alike.get(0))
        .filter(
            i ->
                NEVER_A_QUANTITY.contains(columns.get(i).type().kind())
                    || words.apply(i).contains("id"))
        .forEach(alone::set);
    return alone;
  }

  private static List<Object> definition(Column column) {
    return List.of(column.type(), column.nullability(), column.defaultValue());
  }

  /**
   * Needs the pair's {@link DefinitionClues}, since two engines spell one definition differently.
   */
  boolean holdsFor(Clues clues) {
    return removed.get(clues.from())
        && added.get(clues.to())
        && clues.has(Clue.SAME_TYPE)
        && clues.hasTellingDefinition()
        && !clues.has(Clue.NULLABILITY_DIFFERS)
        && !clues.has(Clue.DEFAULT_DIFFERS);
  }
}
