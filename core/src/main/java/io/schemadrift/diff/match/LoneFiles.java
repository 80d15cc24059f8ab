package io.schemadrift.diff.match;

import io.schemadrift.model.Fact;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.List;

/** Tells snapshots whose one table is only named after its data file or folder. */
public final class LoneFiles {
  private LoneFiles() {}

  /** Whether each is such a snapshot and their names differ, so that the names would pair none. */
  public static boolean areNamedApart(List<Snapshot> snapshots) {
    return snapshots.stream().allMatch(LoneFiles::isLone)
        && snapshots.stream().map(one -> one.tables().get(0).name()).distinct().count() > 1;
  }

  private static boolean isLone(Snapshot snapshot) {
    return snapshot.loneTable().filter(LoneFiles::isDataFile).isPresent();
  }

  private static boolean isDataFile(Table table) {
    return Fact.SELF_DESCRIBING.equals(table.facts().get(Fact.NEVER_CONVERTS_DATA))
        || table.facts().containsKey(Fact.LOADED_BY_POSITION)
        || table.knows(Fact.KEY_COUNT);
  }
}
