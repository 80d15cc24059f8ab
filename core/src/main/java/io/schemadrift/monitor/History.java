package io.schemadrift.monitor;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.spi.StoredEntry;
import io.schemadrift.monitor.spi.StoredState;
import io.schemadrift.monitor.store.InMemoryHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where monitors keep their state, their feeds and their listeners' places. Pick one and give it to
 * {@link Monitor.Builder#history}; only a monitor needs to call it.
 *
 * <p>The contract, for those who write their own:
 *
 * <ul>
 *   <li><b>Threads.</b> Any thread may call any method at any time, and so may other processes if
 *       the store is shared. A call sees all that returned before it began, and no part of a commit
 *       without the rest.
 *   <li><b>Monitors</b> are kept wholly apart, by name. The names of monitors and listeners have at
 *       most 100 characters, none of them a control character, and their letter case counts.
 *   <li><b>Texts.</b> Documents and attachments are ASCII without NUL, of any length, and carry
 *       their own format version. A key is at most 100 such characters.
 *   <li><b>Failure</b> is a {@link HistoryException}. A write that failed took effect wholly or not
 *       at all.
 * </ul>
 *
 * <p>Later releases add only default methods, and give these methods nothing new to heed: a {@link
 * Commit} gains no part, and an {@link EntryFilter} no condition, that they would have to apply.
 */
public interface History {
  /** A new, empty history that lasts as long as it is referred to. */
  static History inMemory() {
    return new InMemoryHistory();
  }

  /** The version of the monitor's {@link #state}. It is asked for often, so it should be cheap. */
  long version(String monitor);

  /** The monitor's documents, all of one version, or {@link StoredState#empty}. */
  StoredState state(String monitor);

  /**
   * Applies the whole commit if the monitor's version is the expected one, and otherwise nothing.
   *
   * @return whether it was applied
   */
  boolean commit(String monitor, Commit commit);

  /** The matching entries, highest sequence first, without the first {@code offset} of them. */
  List<StoredEntry> entries(String monitor, EntryFilter filter, long offset, int limit);

  /** How many entries of each type match. A type with none is left out. */
  Map<ChangeType, Long> count(String monitor, EntryFilter filter);

  /** The text that was attached to the entry of this sequence, until that entry is pruned. */
  Optional<String> attachment(String monitor, long sequence);

  /**
   * Removes the entries up to and including this sequence, and their attachments. The version
   * stays. It may go step by step, if it takes the oldest entries first and the attachments last.
   *
   * @return how many entries were removed
   */
  long prune(String monitor, long throughSequence);

  /** For each listener, the sequence up to which it has been given the feed. */
  Map<String, Long> cursors(String monitor);

  /** Stores a listener's cursor, unless it has one. The version stays. */
  void addCursor(String monitor, String listener, long sequence);

  /** Moves a listener's cursor, if it has one that is lower. The version stays. */
  void advanceCursor(String monitor, String listener, long sequence);

  /** Removes a listener's cursor, if it has one. The version stays. */
  void removeCursor(String monitor, String listener);
}
