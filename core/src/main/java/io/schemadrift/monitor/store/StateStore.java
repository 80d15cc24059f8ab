package io.schemadrift.monitor.store;

import io.schemadrift.monitor.History;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.State;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Loads and commits one monitor's state, and keeps the last one for as long as its version holds.
 */
public final class StateStore {
  private final String monitor;
  private final History history;
  private final AtomicReference<State> cached = new AtomicReference<>(State.NONE);

  public StateStore(String monitor, History history) {
    this.monitor = monitor;
    this.history = history;
  }

  public State load() {
    State state = Objects.requireNonNull(cached.get());
    if (state.version() == history.version(monitor)) {
      return state;
    }
    State loaded = StateDocuments.read(history.state(monitor));
    cached.compareAndSet(state, loaded);
    return loaded;
  }

  /** Whether another version has been committed or loaded since. It does not ask the history. */
  public boolean hasMovedOn(State state) {
    return Objects.requireNonNull(cached.get()).version() != state.version();
  }

  /**
   * Stores the outcome unless another commit has followed {@code before}. It writes what differs.
   */
  public boolean commit(State before, Outcome outcome) {
    // Random, so that a history that was emptied or restored never repeats a cached version.
    long version = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    Commit.Builder builder = Commit.builder(before.version(), version);
    StateDocuments.write(before, outcome.state(), builder);
    for (RecordedChange entry : outcome.entries()) {
      builder.append(EntryDocuments.write(entry));
      if (entry.asset() != null && entry.revision() == entry.sequence()) {
        builder.attach(entry.sequence(), EntryDocuments.write(outcome.revisionOf(entry)));
      }
    }
    Commit commit = builder.build();
    if (commit.documents().isEmpty() && commit.removedDocuments().isEmpty()) {
      // The profiles are fresher, and the next scan's rename guesses go by them.
      cached.compareAndSet(before, outcome.state());
      return true;
    }
    boolean committed = history.commit(monitor, commit);
    if (committed) {
      cached.set(outcome.state().withVersion(version));
    }
    return committed;
  }
}
