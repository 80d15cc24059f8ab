package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.compare.LostKnowledge;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  /** The failure, whose message is the heading and then each difference. */
  public static Optional<Mismatch> mismatch(
      String heading, Snapshot expected, Snapshot actual, Differ differ) {
    Diff diff = compare(expected, actual, differ);
    List<Change> changes = unwaived(diff);
    return Optional.of(differences(diff))
        .filter(found -> !found.isEmpty())
        .map(
            found ->
                new Mismatch(
                    Wording.list(heading, found), Listing.before(changes), Listing.after(changes)));
  }

  /** A match is about shapes. With any differ, nothing may show that a table was made again. */
  private static Diff compare(Snapshot expected, Snapshot actual, Differ differ) {
    List<Table> tables =
        expected.tables().stream()
            .map(table -> table.toBuilder().origin(null).uuid(null))
            .map(table -> table.trait(Table.Trait.FIXED_COLUMN_ORDER, false).build())
            .toList();
    return differ.diff(expected.toBuilder().origin(null).tables(tables).build(), actual);
  }

  private static List<Change> unwaived(Diff diff) {
    return diff.changes().stream().filter(change -> change.waiver().isEmpty()).toList();
  }

  private static List<String> differences(Diff diff) {
    List<String> differences = new ArrayList<>();
    unwaived(diff).forEach(change -> differences.add(Wording.of(change)));
    for (Warning warning : diff.warnings()) {
      // A view that is expected to be unreadable matches one that is.
      if (NOT_COMPARED.contains(warning.code()) && !LostKnowledge.isNeverKnown(warning)) {
        differences.add(BlindSpots.describe(warning));
      }
    }
    return differences;
  }
}
