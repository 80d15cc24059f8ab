package io.schemadrift.monitor;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.state.RefusedRange;
import io.schemadrift.text.Printable;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/**
 * All that one scan recorded, or a part of it if the listener {@linkplain
 * Monitor.Builder#listenerOnlyAffecting asked for} less or found the whole {@linkplain
 * DeliveryException#tooLarge too large}: at least one entry, waived ones included.
 */
public final class ChangeBatch {
  private final String id;
  private final List<FeedEntry> entries;
  private final Supplier<List<FeedEntry>> scan;

  ChangeBatch(String id, List<FeedEntry> entries, Supplier<List<FeedEntry>> scan) {
    this.id = id;
    this.entries = List.copyOf(entries);
    this.scan = scan;
  }

  /** This batch, with only some of its entries. */
  private ChangeBatch narrowedTo(List<FeedEntry> some) {
    return new ChangeBatch(id, some, scan);
  }

  /**
   * An id that is the same each time that this batch is delivered, and that no other has. It is the
   * {@link FeedEntry#scanId}, unless the scan was split.
   */
  public String id() {
    return id;
  }

  /** The name of the monitor that recorded it. */
  public String monitor() {
    return entries.get(0).monitor();
  }

  /** When it was recorded. */
  public Instant detectedAt() {
    return entries.get(0).detectedAt();
  }

  /** The entries, in the order of a diff. */
  public List<FeedEntry> entries() {
    return entries;
  }

  /** Every entry of the scan, for a message that puts this batch's in their context. */
  public List<FeedEntry> wholeScan() {
    return scan.get();
  }

  /** The entries' changes, for a report. */
  public Diff diff() {
    return Diff.of(entries.stream().map(FeedEntry::change).toList(), List.of());
  }

  @Override
  public String toString() {
    return entries.toString();
  }

  /** A batch that a listener {@linkplain DeliveryException#refused refused}, and why. */
  public static final class Refusal {
    final RefusedRange range;
    private final Feed feed;

    Refusal(RefusedRange range, Feed feed) {
      this.range = range;
      this.feed = feed;
    }

    /** The batch's {@link ChangeBatch#id}. */
    public String id() {
      return range.id();
    }

    /** The name of the listener. */
    public String listener() {
      return range.listener();
    }

    /** When it was last refused. */
    public Instant refusedAt() {
      return range.time();
    }

    /** Why, in the listener's words. */
    public String reason() {
      return range.reason();
    }

    /** Reads the batch's entries from the history, those that the listener would skip included. */
    public List<FeedEntry> entries() {
      return feed.oldestFirst(EntryFilter.all().withSequences(range.after(), range.through()));
    }

    /** The listener, the id and the reason, on one line that is safe to print. */
    @Override
    public String toString() {
      return Printable.line(listener() + " refused " + id() + ": " + reason());
    }
  }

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
}
