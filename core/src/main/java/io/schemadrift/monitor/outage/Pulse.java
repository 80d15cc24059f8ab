package io.schemadrift.monitor.outage;

import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.delivery.Daemons;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.text.Printable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How a monitor's scans have gone. A scan that hangs or never starts throws nothing, so a thread
 * watches while one is due, and counts each {@code patience} that passes as a failure.
 */
public final class Pulse {
  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
  private static final long WATCH_INTERVAL_MILLIS = 250;

  private final String monitor;
  private final Clock clock;
  private final Duration patience;
  private final ScanAlerts alerts;

  /** Keeps the alerts in the order of the scans, without making {@link #tries} wait for them. */
  private final Object reporting = new Object();

  private Tries tries = Tries.NONE;
  private @Nullable Duration interval;
  private int running;
  private Instant runningSince = Instant.EPOCH;
  private Instant lastEnd = Instant.EPOCH;
  private @Nullable Instant lastComplaint;
  private boolean fullScansFail;
  private boolean watching;
  private boolean closed;

  public Pulse(String monitor, Clock clock, Duration patience, ScanAlerts alerts) {
    this.monitor = monitor;
    this.clock = clock;
    this.patience = patience;
    this.alerts = alerts;
  }

  /** From now on, a scan is to begin this long after the last has ended. */
  public synchronized void expectEvery(Duration interval) {
    this.interval = interval;
    lastEnd = clock.instant();
    watch();
  }

  /** A step of a scan begins, and {@link #left} follows. */
  public synchronized void entered() {
    if (running++ == 0) {
      runningSince = clock.instant();
    }
    watch();
  }

  public synchronized void left() {
    running--;
  }

  /**
   * A scan has succeeded.
   *
   * @param partial whether it was of one asset, which does not show that the others are seen
   */
  public void succeeded(Duration took, boolean partial) {
    synchronized (reporting) {
      synchronized (this) {
        fullScansFail &= partial;
        ended(
            fullScansFail ? tries.succeededInPart() : tries.succeeded(clock.instant()),
            took,
            partial);
      }
      alerts.succeeded(partial);
    }
  }

  public void failed(Throwable failure, Duration took, boolean partial) {
    synchronized (reporting) {
      Tries now;
      synchronized (this) {
        fullScansFail |= !partial;
        ended(tries.failed(clock.instant(), failure), took, partial);
        now = tries;
      }
      alerts.failed(now, partial);
    }
  }

  private void ended(Tries now, Duration took, boolean partial) {
    tries = now.took(took);
    runningSince = clock.instant();
    if (!partial) {
      lastEnd = runningSince;
    }
  }

  public synchronized Tries tries() {
    return isOverdue() ? withComplaint() : tries;
  }

  private boolean isOverdue() {
    return !closed
        && (lastComplaint == null || isLate(lastComplaint, Duration.ZERO))
        && ((running > 0 && isLate(runningSince, Duration.ZERO)) || isBehindSchedule());
  }

  private boolean isBehindSchedule() {
    return interval != null && isLate(lastEnd, interval);
  }

  private boolean isLate(Instant since, Duration pause) {
    Duration passed = Duration.between(since, clock.instant());
    return passed.compareTo(pause) > 0 && passed.minus(pause).compareTo(patience) > 0;
  }

  private Tries withComplaint() {
    String what =
        running > 0
            ? "The scan of %s has not finished. It has been running since %s"
            : "The next scan of %s has not begun, so its executor may be busy or shut down. None has run since %s";
    Instant since = (running > 0 ? runningSince : lastEnd).truncatedTo(ChronoUnit.SECONDS);
    return tries.failed(clock.instant(), what.formatted(monitor, since));
  }

  private void watch() {
    if (!watching && !closed) {
      Daemons.named(monitor + "-pulse").newThread(this::complainWhileDue).start();
      watching = true;
    }
  }

  private void complainWhileDue() {
    try {
      while (isStillDue()) {
        synchronized (reporting) {
          Tries overdue = complain();
          if (overdue != null) {
            LOG.warn("{}", Printable.line(String.valueOf(overdue.lastError())));
            alerts.failed(overdue, !fullScansFail);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @SuppressWarnings("WaitNotInLoop") // the caller loops, and waking early does no harm
  private synchronized boolean isStillDue() throws InterruptedException {
    wait(WATCH_INTERVAL_MILLIS);
    watching = !closed && (running > 0 || interval != null);
    return watching;
  }

  private synchronized @Nullable Tries complain() {
    if (!isOverdue()) {
      return null;
    }
    tries = withComplaint();
    fullScansFail |= isBehindSchedule();
    lastComplaint = clock.instant();
    return tries;
  }

  public synchronized void close() {
    closed = true;
    notifyAll();
  }
}
