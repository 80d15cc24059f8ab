package io.schemadrift.monitor.outage;

import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.delivery.Daemons;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.text.Printable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.UnaryOperator;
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

  public void succeeded(Duration took) {
    ended(old -> old.succeeded(clock.instant()).took(took));
  }

  public void failed(Throwable failure, Duration took) {
    ended(old -> old.failed(clock.instant(), failure).took(took));
  }

  private void ended(UnaryOperator<Tries> how) {
    synchronized (reporting) {
      Tries now;
      synchronized (this) {
        lastEnd = clock.instant();
        runningSince = lastEnd;
        tries = how.apply(tries);
        now = tries;
      }
      alerts.note(now);
    }
  }

  public synchronized Tries tries() {
    return isOverdue() ? withComplaint() : tries;
  }

  private boolean isOverdue() {
    return !closed
        && (lastComplaint == null || isLate(lastComplaint, Duration.ZERO))
        && ((running > 0 && isLate(runningSince, Duration.ZERO))
            || (interval != null && isLate(lastEnd, interval)));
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
            alerts.note(overdue);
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
    lastComplaint = clock.instant();
    return tries;
  }

  public synchronized void close() {
    closed = true;
    notifyAll();
  }
}
