package io.schemadrift.monitor.state;

import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.ScanException;
import io.schemadrift.source.SnapshotException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the tries at one job have gone: a monitor's scans, or the deliveries to one listener. */
public record Tries(
    @Nullable Instant lastSuccess,
    @Nullable Instant lastFailure,
    @Nullable String lastError,
    long failuresInARow,
    int setAside,
    long successes,
    long failures,
    Duration time) {
  public static final Tries NONE = new Tries(null, null, null, 0, 0, 0, 0, Duration.ZERO);

  public Tries succeeded(Instant now) {
    return new Tries(now, lastFailure, lastError, 0, setAside, successes + 1, failures, time);
  }

  /** A success that says nothing of what has been failing. */
  public Tries succeededInPart() {
    return new Tries(
        lastSuccess,
        lastFailure,
        lastError,
        failuresInARow,
        setAside,
        successes + 1,
        failures,
        time);
  }

  public Tries failed(Instant now, Throwable failure) {
    return failed(now, describe(failure));
  }

  public Tries failed(Instant now, String error) {
    return new Tries(
        lastSuccess, now, error, failuresInARow + 1, setAside, successes, failures + 1, time);
  }

  /** A refusal is an answer, so it ends a run of failures. */
  public Tries refused(Instant now, String reason) {
    return new Tries(lastSuccess, now, reason, 0, setAside, successes, failures + 1, time);
  }

  public Tries withSetAside(int batches) {
    return new Tries(
        lastSuccess, lastFailure, lastError, failuresInARow, batches, successes, failures, time);
  }

  public Tries took(Duration more) {
    return new Tries(
        lastSuccess,
        lastFailure,
        lastError,
        failuresInARow,
        setAside,
        successes,
        failures,
        time.plus(more));
  }

  /** These tries and those at a job beside them. Together they fail while either does. */
  public Tries with(Tries other) {
    boolean otherFailing = other.failuresInARow > 0 && failuresInARow == 0;
    Tries shown = otherFailing || lastFailure == null ? other : this;
    return new Tries(
        Stream.of(lastSuccess, other.lastSuccess)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null),
        shown.lastFailure,
        shown.lastError,
        shown.failuresInARow,
        setAside,
        successes + other.successes,
        failures + other.failures,
        time.plus(other.time));
  }

  /** The library's own messages stand alone; others may mean little without their class. */
  public static String describe(Throwable failure) {
    boolean own =
        failure instanceof SnapshotException
            || failure instanceof HistoryException
            || failure instanceof ScanException
            || failure instanceof DeliveryException;
    return own ? String.valueOf(failure.getMessage()) : failure.toString();
  }
}
