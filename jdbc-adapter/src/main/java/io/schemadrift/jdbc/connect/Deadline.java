package io.schemadrift.jdbc.connect;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;

/** When a snapshot must stop: at its timeout, or once the thread that began it is interrupted. */
public final class Deadline {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

  /** Keeps "for ever" within the range of nanosecond arithmetic. */
  private static final Duration LONGEST = Duration.ofDays(3650);

  private final Thread caller = Thread.currentThread();
  private final Duration timeout;
  private final long endNanos;
  private volatile boolean interrupted;

  public Deadline(Duration timeout) {
    this.timeout = requirePositive(timeout).compareTo(LONGEST) > 0 ? LONGEST : timeout;
    endNanos = System.nanoTime() + this.timeout.toNanos();
  }

  public static Duration requirePositive(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("The timeout must be positive, but is " + timeout);
    }
    return timeout;
  }

  public Duration timeout() {
    return timeout;
  }

  Duration remaining() {
    return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime()));
  }

  /** A thread's flag is down while it waits for another, which must still see the interrupt. */
  void noteInterrupt() {
    interrupted = true;
  }

  boolean isInterrupted() {
    return interrupted || caller.isInterrupted();
  }

  boolean isOver() {
    return isInterrupted() || remaining().isZero();
  }

  public void check() throws SQLException {
    if (isOver()) {
      throw new SQLTimeoutException(isInterrupted() ? "Interrupted" : "The time is up");
    }
  }

  /** Sleeps, but not past the deadline, and then checks it. */
  public void pause(long millis) throws SQLException {
    try {
      Thread.sleep(Math.min(millis, remaining().toMillis() + 1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    check();
  }
}
