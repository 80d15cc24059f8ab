package io.schemadrift.monitor;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.monitor.delivery.Part;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.state.NameSearch;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.state.QualifiedNames;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.Revision;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.state.TrackedAsset;
import io.schemadrift.monitor.store.EntryStore;
import io.schemadrift.monitor.store.FeedIndex;
import io.schemadrift.monitor.store.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns one monitor's recorded changes into the entries, pages and figures that users see. */
record Feed(String monitor, EntryStore store, FeedIndex index) {
  private static final Pattern ENTRY_ID = Pattern.compile("[-0-9a-f]{36}-([0-9]{1,18})");
  private static final Duration DAY = Duration.ofHours(24);
  private static final Duration WEEK = Duration.ofDays(7);

  Feed(String monitor, EntryStore store) {
    this(monitor, store, new FeedIndex(store));
  }

  FeedPage page(FeedQuery query, State state) {
    EntryFilter filter = filterOf(query, state);
    if (query.search != null || query.impacts.size() < Impact.values().length) {
      FeedIndex.Matches found = find(query, filter, state);
      return new FeedPage(entriesOf(store.at(found.page())), found.total(), query);
    }
    long total = store.count(filter);
    List<RecordedChange> page =
        query.offset < total ? store.newestFirst(filter, query.offset, query.limit) : List.of();
    return new FeedPage(entriesOf(page), total, query);
  }

  private EntryFilter filterOf(FeedQuery query, State state) {
    // Ending at the state's last entry keeps the total and the page in step while scans go on.
    EntryFilter filter =
        query.filter.withSequences(0, Math.min(query.filter.through(), state.lastSequence()));
    return query.asset == null
        ? filter
        : filter.withAsset(new AssetLookup(monitor, state).get(query.asset).id());
  }

  private FeedIndex.Matches find(FeedQuery query, EntryFilter filter, State state) {
    NameSearch search = searchOf(query, state);
    Set<UUID> named =
        state.assets().values().stream()
            .filter(search::finds)
            .map(TrackedAsset::id)
            .collect(Collectors.toSet());
    return index.find(
        state.lastSequence(),
        filter,
        topic ->
            query.impacts.contains(topic.impact())
                && (named.contains(topic.asset()) || search.finds(topic.schema(), topic.name())),
        query.offset,
        query.limit);
  }

  private NameSearch searchOf(FeedQuery query, State state) {
    return new NameSearch(
        Objects.requireNonNullElse(query.search, ""),
        new QualifiedNames(monitor, state.frame().database().orElse(null)));
  }

  Summary.Counts count(FeedQuery query, State state, Instant now) {
    EntryFilter filter = filterOf(query, state);
    FeedIndex.Matches found = find(query, filter, state);
    Map<ChangeType, Long> byType = new EnumMap<>(ChangeType.class);
    found.byTopic().forEach((topic, count) -> byType.merge(topic.type(), count, Long::sum));
    Set<UUID> changed = new HashSet<>();
    found.byTopic().keySet().stream()
        .map(Topic::asset)
        .filter(Objects::nonNull)
        .forEach(changed::add);
    NameSearch search = searchOf(query, state);
    List<UUID> assets =
        state
            .watched()
            .filter(asset -> filter.asset().map(asset.id()::equals).orElse(true))
            .filter(asset -> changed.contains(asset.id()) || search.finds(asset))
            .map(TrackedAsset::id)
            .toList();
    return new Summary.Counts(
        new Summary(
            assets.size(),
            assets.stream().filter(changed::contains).count(),
            found.since(now.minus(DAY)),
            found.since(now.minus(WEEK)),
            byType),
        found.byTime());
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
        store.count(all.withSince(now.minus(DAY))),
        store.count(all.withSince(now.minus(WEEK))),
        byType);
  }
}
