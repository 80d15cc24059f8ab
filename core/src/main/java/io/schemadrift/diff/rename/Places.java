package io.schemadrift.diff.rename;

import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Moves;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.model.Column;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Where unmatched columns stand among those that both sides have in the same order. */
final class Places {
  /**
   * @param gap how many steady columns come before it
   * @param rank how many unmatched columns of that gap come before it
   */
  record Place(int gap, int rank) {}

  private final Place[] before;
  private final Place[] after;
  private final int[] removedInGap;
  private final int[] addedInGap;

  Places(Pairing<Column> pairing) {
    List<Match<Column>> matches = pairing.matches();
    BitSet moved = Moves.movedAmong(matches.stream().mapToInt(Match::afterIndex).toArray());
    int gaps = matches.size() - moved.cardinality() + 1;
    removedInGap = new int[gaps];
    addedInGap = new int[gaps];
    before = places(pairing.before().size(), pairing::ofBefore, moved, removedInGap);
    after = places(pairing.after().size(), pairing::ofAfter, moved, addedInGap);
  }

  private static Place[] places(
      int count, IntFunction<@Nullable Match<Column>> matchAt, BitSet moved, int[] unmatchedInGap) {
    Place[] places = new Place[count];
    int gap = 0;
    for (int i = 0; i < count; i++) {
      Match<Column> match = matchAt.apply(i);
      if (match == null) {
        places[i] = new Place(gap, unmatchedInGap[gap]++);
      } else if (!moved.get(match.afterIndex())) {
        gap++;
      }
    }
    return places;
  }

  Place ofBefore(int index) {
    return before[index];
  }

  Place ofAfter(int index) {
    return after[index];
  }

  void addTo(Clues clues) {
    Place was = before[clues.from()];
    Place is = after[clues.to()];
    if (was.gap() != is.gap()) {
      return;
    }
    if (was.gap() == removedInGap.length - 1) {
      // Renames and drops only ever move a column forward; what is new comes after it.
      clues.set(Clue.PLACE_AT_THE_END, is.rank() == was.rank());
      clues.set(Clue.PLACE_NEAR_THE_END, is.rank() < was.rank());
      return;
    }
    int surplus = removedInGap[was.gap()] - addedInGap[is.gap()];
    int shift = was.rank() - is.rank();
    boolean keepsOrder = shift >= Math.min(0, surplus) && shift <= Math.max(0, surplus);
    clues.set(surplus == 0 ? Clue.PLACE_IN_THE_MIDDLE : Clue.PLACE_NEAR_THE_MIDDLE, keepsOrder);
  }
}
