package io.schemadrift.monitor.state;

import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.Asset;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What the state holds of one asset.
 *
 * @param formerNames the latest first
 * @param lastEntry the sequence of its newest entry, or 0
 * @param dropRecorded whether it is gone and the feed says so
 */
public record TrackedAsset(
    UUID id,
    TableName name,
    Asset.Status status,
    List<TableName> formerNames,
    long lastEntry,
    boolean dropRecorded,
    StoredTable table) {
  private static final int FORMER_NAMES_KEPT = 10;

  public static TrackedAsset discovered(Table table) {
    return new TrackedAsset(
        UUID.randomUUID(),
        table.name(),
        Asset.Status.WATCHED,
        List.of(),
        0,
        false,
        StoredTable.of(table));
  }

  public boolean isWatched() {
    return status == Asset.Status.WATCHED;
  }

  public TrackedAsset seenAs(Table now) {
    List<TableName> former =
        now.name().equals(name)
            ? formerNames
            : Stream.concat(Stream.of(name), formerNames.stream())
                .filter(old -> !old.equals(now.name()))
                .limit(FORMER_NAMES_KEPT)
                .toList();
    return new TrackedAsset(
        id, now.name(), Asset.Status.WATCHED, former, lastEntry, false, StoredTable.of(now));
  }

  public TrackedAsset gone(Asset.Status why, boolean recorded) {
    return new TrackedAsset(id, name, why, formerNames, lastEntry, recorded, table);
  }

  public TrackedAsset withLastEntry(long sequence) {
    return new TrackedAsset(id, name, status, formerNames, sequence, dropRecorded, table);
  }
}
