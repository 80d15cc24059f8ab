package io.schemadrift.monitor.store;

import io.schemadrift.monitor.Asset;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.spi.StoredEntry;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.state.Pin;
import io.schemadrift.monitor.state.RefusedRange;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.state.TrackedAsset;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Removes old entries, whole scans at a time, and the dropped assets that only they spoke of. */
public record Pruning(String monitor, History history, StateStore states) {
  public long prune(Instant before) {
    List<StoredEntry> last = history.entries(monitor, EntryFilter.all().withUntil(before), 0, 1);
    long through = last.isEmpty() ? 0 : last.get(0).sequence();
    for (long cursor : history.cursors(monitor).values()) {
      through = Math.min(through, cursor);
    }
    // Read after the cursors, since a batch is set aside before a cursor passes it.
    for (RefusedRange refused : new RefusalStore(monitor, history).all()) {
      through = Math.min(through, refused.after());
    }
    through = endOfWholeScan(through);
    if (through == 0) {
      return 0;
    }
    long removed = history.prune(monitor, through);
    boolean committed;
    do {
      committed = forgetDropped(through);
    } while (!committed);
    return removed;
  }

  /** A scan's entries share their attachments, and a listener may have had only a part of them. */
  private long endOfWholeScan(long sequence) {
    EntryStore entries = new EntryStore(monitor, history);
    return entries.at(sequence).filter(entry -> entry.scan().last() > sequence).isPresent()
        ? entries.scanOf(sequence).stream().findFirst().map(e -> e.sequence() - 1).orElse(0L)
        : sequence;
  }

  private boolean forgetDropped(long through) {
    State state = states.load();
    Pin pin = state.pin();
    Map<UUID, TrackedAsset> kept = new HashMap<>(state.assets());
    kept.values()
        .removeIf(
            asset ->
                asset.status() == Asset.Status.DROPPED
                    && asset.lastEntry() <= through
                    && (pin == null || !pin.tables().containsKey(asset.id())));
    return kept.size() == state.assets().size()
        || states.commit(
            state, new Outcome(state.withAssets(kept), List.of(), Map.of(), List.of(), false));
  }
}
