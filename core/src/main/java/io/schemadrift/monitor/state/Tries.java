package io.schemadrift.monitor.state;

import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.ScanException;
import io.schemadrift.source.SnapshotException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How the tries at one job have gone: a monitor's scans, or the deliveries to one listener. */
public record Tries(
    @Nullable Instant lastSuccess,
    @Nullable Instant lastFailure,
    @Nullable String lastError,
    long failuresInARow) {
  public static final Tries NONE = new Tries(null, null, null, 0);

  public Tries succeeded(Instant time) {
    return new Tries(time, lastFailure, lastError, 0);
  }

  public Tries failed(Instant time, Throwable failure) {
    return new Tries(lastSuccess, time, describe(failure), failuresInARow + 1);
  }

  /** The library's own messages stand alone; others may mean little without their class. */
  public static String describe(Throwable failure) {
    boolean own =
        failure instanceof SnapshotException
            || failure instanceof HistoryException
            || failure instanceof ScanException;
    return own ? String.valueOf(failure.getMessage()) : failure.toString();
  }
}
