package io.schemadrift.monitor;

import io.schemadrift.diff.Change;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.scan.PinnedDrift;
import io.schemadrift.monitor.scan.ScanSettings;
import io.schemadrift.monitor.scan.Scanner;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.state.Pin;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.store.StateStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a {@link Refresh} into a scan, and the scan into what the gate has to see. */
record Refreshes(
    ScanSettings settings, Scans scans, StateStore states, Feed feed, PinnedDrift drift) {
  /** The most that an entry is dated ahead, so that a wrong {@code since} cannot spoil the feed. */
  private static final Duration TOLERATED_SKEW = Duration.ofMinutes(5);

  /**
   * @param lastSequence the end of the feed when the refresh was asked for
   * @param asset the asset that its name meant then, if the history had one
   * @param alone whether the name can mean no other table, so that reading that one is enough
   */
  record Prepared(
      Refresh refresh,
      long lastSequence,
      @Nullable UUID asset,
      boolean alone,
      @Nullable String assetName) {}

  Prepared prepare(Refresh refresh) {
    String name = refresh.asset;
    State state = scans.asPartOfScan(name != null, states::load);
    if (name == null) {
      return new Prepared(refresh, state.lastSequence(), null, false, null);
    }
    AssetLookup lookup = new AssetLookup(settings.monitor(), state);
    Asset known = lookup.find(name).orElse(null);
    if (known != null) {
      boolean alone = lookup.isCurrent(known, name);
      return new Prepared(refresh, state.lastSequence(), known.id(), alone, known.qualifiedName());
    }
    Asset arrived =
        lookup
            .whereToLook(name)
            .flatMap(part -> AssetLookup.in(settings.monitor(), scans.peek(part)).find(name))
            .orElseThrow(() -> lookup.unknown(name));
    return new Prepared(refresh, state.lastSequence(), null, false, arrived.qualifiedName());
  }

  RefreshResult run(Prepared prepared) {
    Refresh refresh = prepared.refresh();
    Instant now = scans.now();
    Instant since = refresh.since;

    // Dated by a clock that is behind the caller's, these entries would be hidden from a retry.
    Instant notBefore = since != null && since.isBefore(now.plus(TOLERATED_SKEW)) ? since : now;
    Outcome outcome =
        scans.scan(new Scanner.Order(prepared.alone() ? prepared.asset() : null, notBefore, false));

    List<Warning> warnings = new ArrayList<>(outcome.warnings());
    if (since != null && since.isAfter(now)) {
      String skew =
          "since is %s, but the monitor's clock says %s. What other scans recorded may be missing here";
      warnings.add(Warning.of(Warning.CLOCK_SKEW, skew.formatted(since, now)));
    }
    return scans.asPartOfScan(refresh.asset != null, () -> resultOf(prepared, outcome, warnings));
  }

  private RefreshResult resultOf(Prepared prepared, Outcome outcome, List<Warning> warnings) {
    State state = outcome.state();
    List<Change> outstanding = outstanding(state);
    List<FeedEntry> recorded = feed.entriesOf(outcome);
    String name = prepared.refresh().asset;
    if (name == null) {
      List<FeedEntry> changes = listed(prepared, outcome, EntryFilter.all());
      return new RefreshResult(changes, recorded, outstanding, warnings, outcome.baseline(), null);
    }
    // The scan may have given the name to another asset, and the gate is about both.
    AssetLookup lookup = new AssetLookup(settings.monitor(), state);
    UUID earlier = prepared.asset();
    List<Asset> assets =
        Stream.of(lookup.find(name), Optional.ofNullable(earlier).flatMap(lookup::byId))
            .flatMap(Optional::stream)
            .distinct()
            .toList();
    if (assets.isEmpty()) {
      throw lookup.unknown(name);
    }
    Set<TableName> names = assets.stream().map(Asset::name).collect(Collectors.toSet());
    Stream<FeedEntry> own =
        assets.stream()
            .flatMap(a -> listed(prepared, outcome, EntryFilter.all().withAsset(a.id())).stream());
    Stream<FeedEntry> ofUsedObjects =
        listed(prepared, outcome, EntryFilter.all()).stream()
            .filter(entry -> isUsed(entry.change(), names));
    return new RefreshResult(
        Stream.concat(own, ofUsedObjects)
            .sorted(Comparator.comparingLong(FeedEntry::sequence))
            .toList(),
        recorded,
        outstanding.stream()
            .filter(change -> isAbout(change, names, assets, state) || isUsed(change, names))
            .toList(),
        withCoverage(warnings, assets.get(0), names),
        outcome.baseline(),
        assets.get(0));
  }

  /** Whether the change is of an object that one of the tables uses. */
  private static boolean isUsed(Change change, Set<TableName> tables) {
    return Stream.concat(change.objectBefore().stream(), change.objectAfter().stream())
        .flatMap(object -> object.usedBy().stream())
        .anyMatch(tables::contains);
  }

  private static boolean isAbout(
      Change change, Set<TableName> names, List<Asset> assets, State state) {
    Pin pin = state.pin();
    TableName table = change.table().orElse(null);
    return table != null
        && (names.contains(table)
            || (pin != null
                && assets.stream()
                    .flatMap(asset -> Stream.ofNullable(pin.tables().get(asset.id())))
                    .anyMatch(pinned -> pinned.get().name().equals(table))));
  }

  private static List<Warning> withCoverage(List<Warning> all, Asset asset, Set<TableName> names) {
    List<Warning> warnings = new ArrayList<>(all);
    warnings.removeIf(warning -> !warning.table().map(names::contains).orElse(true));
    if (asset.status() == Asset.Status.OUT_OF_SCOPE) {
      warnings.add(
          Warning.of(
              Warning.NOTHING_COMPARED, asset.name(), "it lies outside the monitor's scope"));
    }
    return warnings;
  }

  /** What other scans recorded in the time that the refresh asks about, and then this one. */
  private List<FeedEntry> listed(Prepared prepared, Outcome outcome, EntryFilter filter) {
    Refresh refresh = prepared.refresh();
    long beforeScan = outcome.state().lastSequence() - outcome.entries().size();
    long after = Math.min(prepared.lastSequence(), refresh.after);
    List<FeedEntry> entries = new ArrayList<>();
    if (refresh.since != null) {
      entries.addAll(feed.oldestFirst(filter.withSince(refresh.since).withSequences(0, after)));
    }
    entries.addAll(feed.oldestFirst(filter.withSequences(after, beforeScan)));
    feed.entriesOf(outcome).stream()
        .filter(entry -> filter.asset().isEmpty() || filter.asset().equals(entry.assetId()))
        .forEach(entries::add);
    return entries;
  }

  RefreshResult resultOf(Outcome outcome) {
    List<FeedEntry> entries = feed.entriesOf(outcome);
    return new RefreshResult(
        entries,
        entries,
        outstanding(outcome.state()),
        outcome.warnings(),
        outcome.baseline(),
        null);
  }

  List<Change> outstanding(State state) {
    return drift.of(state);
  }
}
