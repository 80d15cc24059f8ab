package io.schemadrift.monitor.state;

import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.ScanException;
import io.schemadrift.monitor.spi.DeliveryException;
import io.schemadrift.source.SnapshotException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How the tries at one job have gone: a monitor's scans, or the deliveries to one listener. */
public record Tries(
    @Nullable Instant lastSuccess,
    @Nullable Instant lastFailure,
    @Nullable String lastError,
    long failuresInARow,
    int setAside) {
  public static final Tries NONE = new Tries(null, null, null, 0, 0);

  public Tries succeeded(Instant time) {
    return new Tries(time, lastFailure, lastError, 0, setAside);
  }

  public Tries failed(Instant time, Throwable failure) {
    return new Tries(lastSuccess, time, describe(failure), failuresInARow + 1, setAside);
  }

  /** A refusal is an answer, so it ends a run of failures. */
  public Tries refused(Instant time, String reason) {
    return new Tries(lastSuccess, time, reason, 0, setAside);
  }

  public Tries withSetAside(int batches) {
    return new Tries(lastSuccess, lastFailure, lastError, failuresInARow, batches);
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
