package io.schemadrift.monitor.scan;

import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.store.StateStore;
import io.schemadrift.source.SnapshotSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Spares a scan of every asset the read if the source's token is as it was, and the comparison if
 * the snapshot is. Nothing of this is stored, so other options or another process never inherit it.
 */
final class QuietScans {
  /**
   * The last full read.
   *
   * @param token one that was taken between two equal snapshots. One snapshot is not enough: a
   *     table that lived only during the read is in it, and its drop brings the old token back.
   * @param version of the state in which it found nothing to record. Null if it led to a commit: a
   *     history that is restored, or fails over, can return to the version before that.
   */
  private record Read(
      Snapshot snapshot,
      @Nullable String token,
      Instant time,
      @Nullable Long version,
      List<Warning> warnings) {
    boolean isRecordedIn(State state) {
      return version != null && version == state.version();
    }

    Outcome again(State state) {
      return new Outcome(state, List.of(), Map.of(), warnings, false);
    }
  }

  private final ScanSettings settings;
  private final SnapshotSource source;
  private final StateStore states;
  private @Nullable Read last;
  private @Nullable Instant hadNoToken;

  QuietScans(ScanSettings settings, SnapshotSource source, StateStore states) {
    this.settings = settings;
    this.source = source;
    this.states = states;
  }

  /** Scans, with {@code record} to compare and commit a snapshot that may hold news. */
  Optional<Outcome> scan(State state, Function<Snapshot, Optional<Outcome>> record) {
    Instant now = settings.clock().instant();
    Read known = last;
    String token = known == null ? null : token(now);
    Read settled = known != null && known.isRecordedIn(state) ? known : null;
    if (settled != null
        && token != null
        && token.equals(settled.token())
        && isRecent(settled.time(), now)) {
      return Optional.of(settled.again(state));
    }

    Snapshot snapshot = source.snapshot(settings.scope());
    boolean same = known != null && snapshot.equals(known.snapshot());
    if (same && settled != null) {
      // The older snapshot is kept, since it shares its tables with the state.
      last = new Read(settled.snapshot(), token, now, state.version(), settled.warnings());
      return Optional.of(settled.again(state));
    }
    // If this snapshot is refused, the earlier one must not answer for the next scan.
    last = null;
    Optional<Outcome> outcome = record.apply(snapshot);
    if (outcome.isPresent()) {
      Long version = states.hasMovedOn(state) ? null : state.version();
      last = new Read(snapshot, same ? token : null, now, version, outcome.get().warnings());
    }
    return outcome;
  }

  /** Asking may cost a connection, so a source that had no token is left alone for a while. */
  private @Nullable String token(Instant now) {
    if (settings.fullReadEvery().isZero() || (hadNoToken != null && isRecent(hadNoToken, now))) {
      return null;
    }
    String token = source.changeToken(settings.scope()).orElse(null);
    hadNoToken = token == null ? now : null;
    return token;
  }

  private boolean isRecent(Instant time, Instant now) {
    Duration age = Duration.between(time, now);
    return !age.isNegative() && age.compareTo(settings.fullReadEvery()) < 0;
  }
}
