package io.schemadrift.tool.monitor;

import io.schemadrift.diff.Change;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.tool.feed.FeedJson;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** The stored consumers of some entries, to follow the report of their changes. */
final class ConsumerTrees {
  private ConsumerTrees() {}

  /** An empty line and the report in this form, or nothing if no entry knows its consumers. */
  static String of(List<FeedEntry> entries, Function<ImpactReport, String> form) {
    List<FeedEntry> known = entries.stream().filter(FeedEntry::consumersKnown).toList();
    // A feed can hold the same change twice, with other consumers each time.
    IdentityHashMap<Change, List<AffectedConsumer>> stored = new IdentityHashMap<>();
    known.forEach(entry -> stored.put(entry.change(), entry.consumers()));
    return known.isEmpty()
        ? ""
        : "\n"
            + form.apply(
                ImpactReport.ofStored(
                    FeedJson.diffOf(known), change -> stored.getOrDefault(change, List.of())));
  }
}
