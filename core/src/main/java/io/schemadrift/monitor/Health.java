package io.schemadrift.monitor;

import io.schemadrift.monitor.state.Tries;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** How a monitor's scans, or the deliveries to one listener, have gone since it was built. */
public final class Health {
  private final Tries tries;

  Health(Tries tries) {
    this.tries = tries;
  }

  /**
   * Whether the last try did not fail, and nothing is set aside. It is true before the first. A
   * scan that is {@linkplain Monitor.Builder#overdueAfter overdue} counts as failed, and a refresh
   * of one asset does not make up for a failed scan of all.
   */
  public boolean isHealthy() {
    return consecutiveFailures() == 0 && setAside() == 0;
  }

  /** When a try last succeeded. */
  public Optional<Instant> lastSuccess() {
    return Optional.ofNullable(tries.lastSuccess());
  }

  /** When a try last failed. */
  public Optional<Instant> lastFailure() {
    return Optional.ofNullable(tries.lastFailure());
  }

  /** Why it failed then. A later success does not clear it. */
  public Optional<String> lastError() {
    return Optional.ofNullable(tries.lastError());
  }

  /** How many tries have failed since the last success. */
  public long consecutiveFailures() {
    return tries.failuresInARow();
  }

  /**
   * How many batches the listener has refused, which are {@linkplain Monitor#setAside set aside}.
   * It is as of this monitor object's last delivery or scan, and is 0 in the health of scans.
   */
  public int setAside() {
    return tries.setAside();
  }

  /** How many tries have succeeded in all. */
  public long successes() {
    return tries.successes();
  }

  /** How many tries have failed in all. */
  public long failures() {
    return tries.failures();
  }

  /** How long the scans that have ended took together. It is zero for a listener. */
  public Duration scanTime() {
    return tries.time();
  }

  @Override
  public String toString() {
    if (consecutiveFailures() == 0 && setAside() > 0) {
      return setAside() + " set aside: " + tries.lastError();
    }
    return isHealthy()
        ? "healthy"
        : "failed " + consecutiveFailures() + " in a row: " + tries.lastError();
  }
}
