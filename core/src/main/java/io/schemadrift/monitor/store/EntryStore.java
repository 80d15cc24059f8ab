package io.schemadrift.monitor.store;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.Revision;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one monitor's entries from its history. */
public record EntryStore(String monitor, History history) {
  public Optional<RecordedChange> at(long sequence) {
    return oldestFirst(between(sequence - 1, sequence)).stream().findAny();
  }

  /** The scan that follows this sequence, or the oldest that is left if that one was pruned. */
  public List<RecordedChange> scanAfter(long sequence) {
    return at(sequence + 1)
        .or(() -> oldestAfter(sequence))
        .map(first -> oldestFirst(between(sequence, first.scan().last())))
        .orElse(List.of());
  }

  private Optional<RecordedChange> oldestAfter(long sequence) {
    return history.entries(monitor, between(sequence, Long.MAX_VALUE), 0, 1).stream()
        .findAny()
        .flatMap(newest -> at(newest.sequence() - count(between(0, newest.sequence())) + 1));
  }

  private static EntryFilter between(long after, long through) {
    return EntryFilter.all().withSequences(after, through);
  }

  public List<RecordedChange> oldestFirst(EntryFilter filter) {
    if (filter.after() >= filter.through()) {
      return List.of();
    }
    List<RecordedChange> entries = new ArrayList<>(newestFirst(filter, 0, Integer.MAX_VALUE));
    Collections.reverse(entries);
    return entries;
  }

  public List<RecordedChange> newestFirst(EntryFilter filter, long offset, int limit) {
    return history.entries(monitor, filter, offset, limit).stream()
        .map(EntryDocuments::read)
        .toList();
  }

  public Revision revision(RecordedChange entry) {
    Optional<String> tables = history.attachment(monitor, entry.revision());
    if (tables.isEmpty()) {
      throw new HistoryException(
          "Entry " + entry.sequence() + " of " + monitor + " has been pruned");
    }
    return EntryDocuments.readRevision(tables.get());
  }

  public Map<ChangeType, Long> countByType(EntryFilter filter) {
    return history.count(monitor, filter);
  }

  public long count(EntryFilter filter) {
    return countByType(filter).values().stream().mapToLong(Long::longValue).sum();
  }
}
