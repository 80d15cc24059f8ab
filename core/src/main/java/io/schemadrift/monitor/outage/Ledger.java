package io.schemadrift.monitor.outage;

import io.schemadrift.monitor.outage.Outage.Told;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A monitor's latest outages, oldest first. */
record Ledger(List<Outage> outages) {
  static final Ledger EMPTY = new Ledger(List.of());

  /** Ended ones stay a while, so that a process with an older copy does not tell of them again. */
  private static final int KEPT = 20;

  /** One thing that a listener is to be told. */
  record Notice(Outage outage, Told step) {}

  Ledger {
    outages = List.copyOf(outages.subList(Math.max(0, outages.size() - KEPT), outages.size()));
  }

  /** Adds a failed scan to the outage that is under way, or lets it begin one. */
  Ledger failed(Outage scan, int threshold, Collection<String> listeners) {
    List<Outage> next = new ArrayList<>(outages);
    boolean underWay = !next.isEmpty() && !next.get(next.size() - 1).ended();
    Outage outage = underWay ? next.remove(next.size() - 1).followedBy(scan) : scan;
    next.add(outage.failures() < threshold ? outage : outage.atLeast(Told.NOTHING, listeners));
    return new Ledger(next);
  }

  /** Ends what is under way, unless one asset was read while the scans of all are failing. */
  Ledger succeeded(boolean partial) {
    return new Ledger(
        outages.stream()
            .map(outage -> partial && !outage.partial() ? outage : outage.end())
            .filter(outage -> outage.isAnnounced() || !outage.ended())
            .toList());
  }

  Optional<Notice> next(String listener) {
    return outages.stream()
        .flatMap(outage -> outage.owedTo(listener).map(step -> new Notice(outage, step)).stream())
        .findFirst();
  }

  Ledger told(String listener, Notice notice) {
    return merge(new Ledger(List.of(notice.outage().atLeast(notice.step(), List.of(listener)))));
  }

  /** Joins what was noted apart from the history with what the history holds. */
  Ledger merge(Ledger other) {
    Map<String, Outage> byId = new LinkedHashMap<>();
    outages.forEach(outage -> byId.put(outage.id(), outage));
    other.outages.forEach(outage -> byId.merge(outage.id(), outage, Outage::merge));
    // Of two under way, further failures go to the last: one that was announced, if any was.
    return new Ledger(
        byId.values().stream()
            .sorted(
                Comparator.comparing((Outage outage) -> !outage.ended())
                    .thenComparing(Outage::isAnnounced))
            .toList());
  }
}
