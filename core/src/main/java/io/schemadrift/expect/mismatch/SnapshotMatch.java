package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.compare.LostKnowledge;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Lists what keeps a snapshot from matching another: changes, and what could not be compared. */
public final class SnapshotMatch {
  private static final Set<String> NOT_COMPARED =
      Set.of(
          Warning.NOTHING_COMPARED,
          Warning.UNMATCHED_PATTERN,
          Warning.SCOPE_NARROWED,
          Warning.COLUMNS_UNKNOWN,
          Warning.BECAME_UNKNOWN);

  private SnapshotMatch() {}

  public static List<String> differences(Snapshot expected, Snapshot actual, Differ differ) {
    Diff diff = differ.diff(expected, actual);
    List<String> differences = new ArrayList<>();
    for (Change change : diff.changes()) {
      if (change.waiver().isEmpty()) {
        differences.add(Wording.of(change));
      }
    }
    for (Warning warning : diff.warnings()) {
      // A view that is expected to be unreadable matches one that is.
      if (NOT_COMPARED.contains(warning.code()) && !LostKnowledge.isNeverKnown(warning)) {
        differences.add(BlindSpots.describe(warning));
      }
    }
    return differences;
  }
}
