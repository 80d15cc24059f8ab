package io.schemadrift.diff.match;

import io.schemadrift.model.Column;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The matched columns of a table, or the matched members of a nested type.
 *
 * @param pairing the matches at this level
 * @param nested the level below each match that has one, by the match's later index
 * @param identitiesCount whether ids were compared at this level
 * @param areFields false for an array's element and a map's key and value
 */
public record ColumnTree(
    Pairing<Column> pairing,
    Map<Integer, ColumnTree> nested,
    boolean identitiesCount,
    boolean areFields) {

  /** Whether ids prove that the two are different columns. */
  public boolean provesDistinct(Column before, Column after) {
    return identitiesCount
        && before.identity().isPresent()
        && after.identity().isPresent()
        && !before.identity().equals(after.identity());
  }

  public boolean isRecreated(Match<Column> match) {
    return areFields
        && match.grounds().equals(Match.Grounds.NAME)
        && provesDistinct(match.before(), match.after());
  }

  public void forEachMatchAtAnyDepth(Consumer<Match<Column>> action) {
    pairing.matches().forEach(action);
    nested.values().forEach(tree -> tree.forEachMatchAtAnyDepth(action));
  }
}
