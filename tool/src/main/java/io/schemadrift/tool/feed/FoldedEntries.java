package io.schemadrift.tool.feed;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Table;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.report.FoldedChange;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** The entries that an alert says in one line: one, or the same change in many schemas. */
public record FoldedEntries(FoldedChange folded, List<FeedEntry> entries) {
  /** Folds the entries of one scan, and looks for stragglers among the monitor's tables. */
  public static List<FoldedEntries> of(List<FeedEntry> entries, List<Table> tables) {
    IdentityHashMap<Change, FeedEntry> byChange = new IdentityHashMap<>();
    entries.forEach(entry -> byChange.put(entry.change(), entry));
    return FoldedChange.fold(FeedJson.diffOf(entries).changes(), tables).stream()
        .map(one -> new FoldedEntries(one, one.changes().stream().map(byChange::get).toList()))
        .toList();
  }

  /** The entry whose time, impact and waiver are those of all. */
  public FeedEntry first() {
    return entries.get(0);
  }

  /** The consumers that any of the entries affects. */
  public List<AffectedConsumer> consumers() {
    return entries.stream().flatMap(entry -> entry.consumers().stream()).distinct().toList();
  }

  /** Why the scan could not resolve its consumers. */
  public Optional<String> consumersError() {
    return first().consumersError();
  }

  /** Where it happened and what, on one line that is safe to print. */
  @Override
  public String toString() {
    return entries.size() == 1 ? first().toString() : first().monitor() + ": " + folded;
  }
}
