package io.schemadrift.monitor;

import io.schemadrift.diff.Impact;
import java.util.List;

/**
 * Passes on the entries that affect a consumer, and all news of the scans.
 *
 * @param consumers globs over the names of those that count. With none, all do.
 */
record AffectedOnly(ChangeListener listener, List<String> consumers) implements ChangeListener {
  @Override
  public void onChanges(ChangeBatch batch) throws Exception {
    String[] names = consumers.toArray(String[]::new);
    List<FeedEntry> wanted =
        batch.entries().stream()
            .filter(entry -> entry.impactOnConsumers(names) != Impact.SAFE)
            .toList();
    if (!wanted.isEmpty()) {
      listener.onChanges(batch.narrowedTo(wanted));
    }
  }

  @Override
  public void onScanFailed(ScanFailure failure) throws Exception {
    listener.onScanFailed(failure);
  }

  @Override
  public void onScanRecovered(ScanFailure failure) throws Exception {
    listener.onScanRecovered(failure);
  }
}
