package io.schemadrift.monitor;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.delivery.Part;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.Revision;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.store.EntryStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns one monitor's recorded changes into the entries, pages and figures that users see. */
record Feed(String monitor, EntryStore store) {
  private static final Pattern ENTRY_ID = Pattern.compile("[-0-9a-f]{36}-([0-9]{1,18})");

  FeedPage page(FeedQuery query, State state) {
    // Ending at the state's last entry keeps the total and the page in step while scans go on.
    EntryFilter filter = query.filter.withSequences(0, state.lastSequence());
    if (query.asset != null) {
      filter = filter.withAsset(new AssetLookup(monitor, state).get(query.asset).id());
    }
    long total = store.count(filter);
    List<RecordedChange> page =
        query.offset < total ? store.newestFirst(filter, query.offset, query.limit) : List.of();
    return new FeedPage(entriesOf(page), total, query);
  }

  Optional<FeedEntry> entry(String id) {
    Matcher parts = ENTRY_ID.matcher(id);
    List<RecordedChange> found =
        parts.matches() ? store.at(Long.parseLong(parts.group(1))).stream().toList() : List.of();
    return entriesOf(found).stream().filter(entry -> entry.id().equals(id)).findAny();
  }

  List<FeedEntry> oldestFirst(EntryFilter filter) {
    return entriesOf(store.oldestFirst(filter));
  }

  /** Stored entries, whose tables are read when they are asked for. */
  List<FeedEntry> entriesOf(List<RecordedChange> stored) {
    return stored.stream().map(e -> new FeedEntry(e, monitor, () -> store.revision(e))).toList();
  }

  ChangeBatch batchOf(Part part) {
    return new ChangeBatch(part.id(), entriesOf(part.entries()), () -> entriesOf(part.scan()));
  }

  /** A scan's entries, which hold their tables since a dry run stores none. */
  List<FeedEntry> entriesOf(Outcome outcome) {
    List<FeedEntry> entries = new ArrayList<>();
    for (RecordedChange entry : outcome.entries()) {
      Revision tables = outcome.revisionOf(entry);
      entries.add(new FeedEntry(entry, monitor, () -> tables));
    }
    return entries;
  }

  Summary summary(State state, Instant now) {
    EntryFilter all = EntryFilter.all().withSequences(0, state.lastSequence());
    Map<ChangeType, Long> byType = store.countByType(all);
    long pruned = state.lastSequence() - byType.values().stream().mapToLong(n -> n).sum();
    return new Summary(
        state.watched().count(),
        state.assets().values().stream().filter(asset -> asset.lastEntry() > pruned).count(),
        store.count(all.withSince(now.minus(Duration.ofHours(24)))),
        store.count(all.withSince(now.minus(Duration.ofDays(7)))),
        byType);
  }
}
