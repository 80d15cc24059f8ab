package io.schemadrift.monitor.store;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.spi.StoredEntry;
import io.schemadrift.monitor.spi.StoredState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A history on the heap, behind one lock. */
public final class InMemoryHistory implements History {
  private final Map<String, Shelf> monitors = new HashMap<>();

  private Shelf shelf(String monitor) {
    return monitors.computeIfAbsent(monitor, name -> new Shelf());
  }

  @Override
  public synchronized long version(String monitor) {
    return shelf(monitor).version;
  }

  @Override
  public synchronized StoredState state(String monitor) {
    return StoredState.of(version(monitor), shelf(monitor).documents);
  }

  @Override
  public synchronized boolean commit(String monitor, Commit commit) {
    Shelf shelf = shelf(monitor);
    if (shelf.version != commit.expectedVersion()) {
      return false;
    }
    shelf.version = commit.newVersion();
    commit.removedDocuments().forEach(shelf.documents::remove);
    shelf.documents.putAll(commit.documents());
    commit.entries().forEach(entry -> shelf.entries.put(entry.sequence(), entry));
    shelf.attachments.putAll(commit.attachments());
    return true;
  }

  @Override
  public synchronized List<StoredEntry> entries(
      String monitor, EntryFilter filter, long offset, int limit) {
    return matching(monitor, filter).skip(offset).limit(limit).toList();
  }

  private Stream<StoredEntry> matching(String monitor, EntryFilter filter) {
    long after = Math.min(filter.after(), filter.through());
    NavigableMap<Long, StoredEntry> range =
        shelf(monitor).entries.subMap(after, false, filter.through(), true);
    return range.descendingMap().values().stream().filter(filter::matches);
  }

  @Override
  public synchronized Map<ChangeType, Long> count(String monitor, EntryFilter filter) {
    return matching(monitor, filter)
        .collect(Collectors.groupingBy(StoredEntry::type, Collectors.counting()));
  }

  @Override
  public synchronized Optional<String> attachment(String monitor, long sequence) {
    return Optional.ofNullable(shelf(monitor).attachments.get(sequence));
  }

  @Override
  public synchronized long prune(String monitor, long throughSequence) {
    Map<Long, StoredEntry> old = shelf(monitor).entries.headMap(throughSequence, true);
    int removed = old.size();
    old.clear();
    shelf(monitor).attachments.headMap(throughSequence, true).clear();
    return removed;
  }

  @Override
  public synchronized Map<String, Long> cursors(String monitor) {
    return Map.copyOf(shelf(monitor).cursors);
  }

  @Override
  public synchronized void addCursor(String monitor, String listener, long sequence) {
    shelf(monitor).cursors.putIfAbsent(listener, sequence);
  }

  @Override
  public synchronized void advanceCursor(String monitor, String listener, long sequence) {
    shelf(monitor).cursors.computeIfPresent(listener, (name, at) -> Math.max(at, sequence));
  }

  @Override
  public synchronized void removeCursor(String monitor, String listener) {
    shelf(monitor).cursors.remove(listener);
  }

  /** All that is kept for one monitor. */
  private static final class Shelf {
    long version = StoredState.NO_VERSION;
    final Map<String, String> documents = new HashMap<>();
    final NavigableMap<Long, StoredEntry> entries = new TreeMap<>();
    final NavigableMap<Long, String> attachments = new TreeMap<>();
    final Map<String, Long> cursors = new HashMap<>();
  }
}
