package io.schemadrift.monitor;

import io.schemadrift.diff.Diff;
import java.time.Instant;
import java.util.List;

/**
 * All that one scan recorded, or the part that a listener {@linkplain
 * Monitor.Builder#listenerIfAffected asked for}: at least one entry, waived ones included.
 */
public final class ChangeBatch {
  private final List<FeedEntry> entries;

  ChangeBatch(List<FeedEntry> entries) {
    this.entries = List.copyOf(entries);
  }

  /** An id that is the same each time that this batch is delivered, and that no other has. */
  public String id() {
    return entries.get(0).scanId();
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

  /** The entries' changes, for a report. */
  public Diff diff() {
    return Diff.of(entries.stream().map(FeedEntry::change).toList(), List.of());
  }

  @Override
  public String toString() {
    return entries.toString();
  }
}
