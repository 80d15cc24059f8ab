package io.schemadrift.monitor.delivery;

import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.text.Printable;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The pauses of one delivery. The caller holds {@code lock}, which is free while it waits.
 *
 * @param failed how the log says what went wrong
 * @param closed ends every wait, once {@code lock} is notified
 */
public record Backoff(String failed, Retries retries, Object lock, BooleanSupplier closed) {
  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);

  /** Logs the last of these failures, and waits until the next try is due. */
  public void pauseAfter(Throwable failure, long failuresInARow) throws InterruptedException {
    long pause = retries.pauseNanos(failuresInARow, failure);
    LOG.warn(
        "{}, and is tried again in {} ms: {}",
        failed,
        TimeUnit.NANOSECONDS.toMillis(pause),
        Printable.line(Tries.describe(failure)));
    waitUntil(() -> false, pause);
  }

  /** Whether it is done, now or within this time. */
  public boolean waitUntil(BooleanSupplier done, long nanos) throws InterruptedException {
    long began = System.nanoTime();
    for (long left = nanos;
        left > 0 && !closed.getAsBoolean() && !done.getAsBoolean();
        left = nanos - (System.nanoTime() - began)) {
      TimeUnit.NANOSECONDS.timedWait(lock, left);
    }
    return done.getAsBoolean();
  }
}
