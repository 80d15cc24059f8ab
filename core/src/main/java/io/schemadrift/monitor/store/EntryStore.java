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

  /** The entries of these sequences, which are highest first. Neighbours are read together. */
  public List<RecordedChange> at(List<Long> sequences) {
    List<RecordedChange> entries = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= sequences.size(); end++) {
      long below = sequences.get(end - 1) - 1;
      if (end == sequences.size() || sequences.get(end) != below) {
        entries.addAll(newestFirst(between(below, sequences.get(start)), 0, end - start));
        start = end;
      }
    }
    return entries;
  }

  /** The whole scan of the entry after this sequence, or of the oldest if that one was pruned. */
  public List<RecordedChange> scanAfter(long sequence) {
    return at(sequence + 1).or(() -> oldestAfter(sequence)).map(this::scanOf).orElse(List.of());
  }

  /** The whole scan of this entry, unless it was pruned. */
  public List<RecordedChange> scanOf(long sequence) {
    return at(sequence).map(this::scanOf).orElse(List.of());
  }

  /** An entry names only its scan's last. The first is found by halving, as scans do not mix. */
  private List<RecordedChange> scanOf(RecordedChange entry) {
    long outside = 0;
    long inside = entry.sequence();
    // Most often the entry is the first, so its neighbour is asked before the middle.
    for (long probe = inside - 1; probe > outside; probe = (outside + inside) / 2) {
      if (at(probe).filter(other -> other.scan().last() == entry.scan().last()).isPresent()) {
        inside = probe;
      } else {
        outside = probe;
      }
    }
    return oldestFirst(between(outside, entry.scan().last()));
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
