package io.schemadrift.monitor.scan;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.state.TrackedAsset;
import io.schemadrift.monitor.store.StateStore;
import io.schemadrift.source.SnapshotSource;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one scan at a time: reads the state, then the source, and commits if no other came between.
 */
public final class Scanner {
  /** Each conflict is another process's progress, so only ceaseless DDL uses them up. */
  private static final int ATTEMPTS = 50;

  /**
   * What a scan is asked to do.
   *
   * @param asset the only asset that has to be read
   * @param notBefore the earliest time to give the entries
   */
  public record Order(@Nullable UUID asset, Instant notBefore, boolean accepting) {
    public static final Order FULL = new Order(null, Instant.MIN, false);
    public static final Order ACCEPT = new Order(null, Instant.MIN, true);
  }

  private final ScanSettings settings;
  private final SnapshotSource source;
  private final StateStore states;
  private final QuietScans quiet;

  public Scanner(ScanSettings settings, SnapshotSource source, StateStore states) {
    this.settings = settings;
    this.source = source;
    this.states = states;
    quiet = new QuietScans(settings, source, states);
  }

  /** Tells {@code beforeReading} the end of the feed each time that it starts. */
  public Outcome scan(Order order, LongConsumer beforeReading) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      // The state is read first: a snapshot older than the state would undo what that recorded.
      State state = states.load();
      beforeReading.accept(state.lastSequence());
      Optional<Outcome> outcome =
          order.asset() == null && !order.accepting()
              ? quiet.scan(state, snapshot -> record(state, snapshot, order))
              : record(state, read(state, order.asset()), order);
      if (outcome.isPresent()) {
        return outcome.get();
      }
    }
    throw new HistoryException(
        "other processes wrote to the history first, " + ATTEMPTS + " times in a row");
  }

  /** Compares and commits. It is empty if another commit came first. */
  private Optional<Outcome> record(State state, Snapshot snapshot, Order order) {
    Instant time = Collections.max(List.of(settings.clock().instant(), order.notBefore()));
    Outcome outcome = new Reconciliation(settings, state, snapshot, order.accepting()).run(time);
    return states.commit(state, outcome) ? Optional.of(outcome) : Optional.empty();
  }

  private Snapshot read(State state, @Nullable UUID only) {
    TrackedAsset asset = only == null ? null : state.assets().get(only);
    if (asset == null || !asset.isWatched() || !settings.scope().contains(asset.name())) {
      return source.snapshot(settings.scope());
    }
    return SingleTableRead.merge(state, asset, source.snapshot(Scope.table(asset.name())))
        .orElseGet(() -> source.snapshot(settings.scope()));
  }

  public Outcome dryRun() {
    State state = states.load();
    return new Reconciliation(settings, state, read(state, null), false)
        .run(settings.clock().instant());
  }
}
