package io.schemadrift.tool.notify;

import io.schemadrift.monitor.DeliveryException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Makes all that post to one URL take turns, and keep the pauses that its receiver asks for. */
final class Pace {
  /** A longer pause is left to the monitor, which shows it and has no time limit for it. */
  private static final Duration LONGEST_SLEEP = Duration.ofSeconds(2);

  /** One post. */
  interface Post {
    void send() throws DeliveryException, InterruptedException;
  }

  private final ReentrantLock turn = new ReentrantLock(true);
  private long notBefore = System.nanoTime();
  private @Nullable String lastReason;

  /** Sends when it may, and lets nothing follow within {@code gap} of the answer. */
  void send(Duration gap, Post post) throws DeliveryException, InterruptedException {
    turn.lockInterruptibly();
    try {
      long left = notBefore - System.nanoTime();
      if (left > LONGEST_SLEEP.toNanos()) {
        throw DeliveryException.retryAfter(Duration.ofNanos(left), String.valueOf(lastReason));
      }
      TimeUnit.NANOSECONDS.sleep(left);
      sendNow(gap, post);
    } finally {
      turn.unlock();
    }
  }

  private void sendNow(Duration gap, Post post) throws DeliveryException, InterruptedException {
    long pause = gap.toNanos();
    try {
      post.send();
    } catch (DeliveryException e) {
      pause = Math.max(pause, e.pause().toNanos());
      lastReason = e.getMessage();
      throw e;
    } finally {
      notBefore = System.nanoTime() + pause;
    }
  }
}
