package io.schemadrift.monitor.delivery;

import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.monitor.store.EntryStore;
import io.schemadrift.text.Printable;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives one listener the feed, scan by scan, from its stored cursor, on a thread of its own. */
final class Delivery {
  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);

  private final String name;
  private final Listeners.Context context;
  private final TimedListener listener;
  private @Nullable Thread thread;
  private Tries tries = Tries.NONE;
  private long delivered = -1;
  private boolean woken;
  private boolean closed;

  Delivery(String name, Listeners.Recipient listener, Listeners.Context context) {
    this.name = name;
    this.context = context;
    this.listener =
        new TimedListener(context.monitor() + "-" + name, listener, context.retries().timeout());
  }

  synchronized void wake() {
    woken = true;
    notifyAll();
    if (thread == null && !closed) {
      thread = Daemons.named(context.monitor() + "-" + name + "-delivery").newThread(this::run);
      thread.start();
    }
  }

  private void run() {
    try {
      while (awaitWork()) {
        try {
          deliverPending();
        } catch (ExecutionException e) {
          backOff(Objects.requireNonNullElse(e.getCause(), e));
        } catch (Throwable failure) {
          backOff(failure);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean awaitWork() throws InterruptedException {
    while (!woken && !closed) {
      wait();
    }
    woken = false;
    return !closed;
  }

  private void deliverPending() throws ExecutionException, InterruptedException, TimeoutException {
    // The cursor is read each time, since another process may serve the same listener.
    Long cursor = context.history().cursors(context.monitor()).get(name);
    if (cursor == null) {
      return;
    }
    List<RecordedChange> batch =
        new EntryStore(context.monitor(), context.history()).scanAfter(cursor);
    if (batch.isEmpty()) {
      reached(cursor, false);
      return;
    }
    listener.call(batch);
    long last = batch.get(batch.size() - 1).sequence();
    context.history().advanceCursor(context.monitor(), name, last);
    reached(last, true);
  }

  private synchronized void reached(long sequence, boolean called) {
    delivered = sequence;
    woken |= called;
    if (called || tries.failuresInARow() > 0) {
      tries = tries.succeeded(context.clock().instant());
    }
    notifyAll();
  }

  private synchronized void backOff(Throwable failure) throws InterruptedException {
    if (closed) {
      return;
    }
    tries = tries.failed(context.clock().instant(), failure);
    long pause = context.retries().pauseNanos(tries.failuresInARow());
    LOG.warn(
        "The listener {} of {} failed, and is tried again in {} ms: {}",
        name,
        context.monitor(),
        TimeUnit.NANOSECONDS.toMillis(pause),
        Printable.line(Tries.describe(failure)));
    waitUntil(() -> false, pause);
    woken = true;
  }

  synchronized boolean await(long sequence, long nanos) throws InterruptedException {
    return waitUntil(() -> delivered >= sequence, nanos);
  }

  private synchronized boolean waitUntil(BooleanSupplier done, long nanos)
      throws InterruptedException {
    long began = System.nanoTime();
    for (long left = nanos;
        left > 0 && !closed && !done.getAsBoolean();
        left = nanos - (System.nanoTime() - began)) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return done.getAsBoolean();
  }

  synchronized Tries tries() {
    return tries;
  }

  synchronized void close() {
    closed = true;
    notifyAll();
    listener.close();
  }

  void awaitStopped(long deadline) throws InterruptedException {
    Thread running;
    synchronized (this) {
      running = thread;
    }
    if (running != null) {
      TimeUnit.NANOSECONDS.timedJoin(running, deadline - System.nanoTime());
    }
  }
}
