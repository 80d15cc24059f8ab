package io.schemadrift.monitor.delivery;

import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.RefusedRange;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.monitor.store.EntryStore;
import io.schemadrift.monitor.store.RefusalStore;
import io.schemadrift.text.Printable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives one listener the feed, scan by scan, from its stored cursor, on a thread of its own. */
final class Delivery {
  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);

  private final String name;
  private final Listeners.Context context;
  private final TimedListener<Part> listener;
  private final Backoff backoff;
  private final EntryStore entries;
  private final RefusalStore refusals;
  private @Nullable Thread thread;
  private Tries tries = Tries.NONE;
  private long delivered = -1;
  private long round;
  private boolean woken;
  private boolean closed;

  Delivery(String name, Listeners.Recipient listener, Listeners.Context context) {
    this.name = name;
    this.context = context;
    entries = new EntryStore(context.monitor(), context.history());
    refusals = new RefusalStore(context.monitor(), context.history());
    this.listener =
        new TimedListener<>(
            context.monitor() + "-" + name, listener::take, context.retries().timeout());
    String failed = "The listener %s of %s failed".formatted(name, context.monitor());
    backoff = new Backoff(failed, context.retries(), this, () -> closed);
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

  private void deliverPending() throws DeliveryException, ExecutionException, InterruptedException {
    long round = round();
    // All is read each time, since another process may serve the same listener.
    Long cursor = context.history().cursors(context.monitor()).get(name);
    if (cursor == null) {
      return;
    }
    List<RefusedRange> refused = refusals.of(name);
    count(refused);
    for (RefusedRange range : refused) {
      if (range.through() > cursor && isInFeed(range)) {
        // A process ended between setting this aside and moving on.
        cursor = advance(range.through());
      }
      if (range.due()) {
        resend(range);
      }
    }
    List<RecordedChange> scan = entries.scanAfter(cursor);
    if (scan.isEmpty()) {
      reached(round, cursor, false);
      return;
    }
    Part whole = Part.whole(scan);
    new Handover(listener, cursor, whole.last(), this::moveOn).offer(whole);
    reached(round, whole.last(), true);
  }

  /** A feed that was emptied by hand counts from 1 again, so a sequence alone does not tell. */
  private boolean isInFeed(RefusedRange range) {
    return entries
        .at(range.through())
        .filter(e -> range.id().startsWith(e.scan().id()))
        .isPresent();
  }

  private long advance(long sequence) {
    context.history().advanceCursor(context.monitor(), name, sequence);
    return sequence;
  }

  private void moveOn(Part part, Optional<String> refusal) {
    record(part, refusal, List.of(), List.of());
    advance(part.last());
  }

  private void resend(RefusedRange range)
      throws DeliveryException, ExecutionException, InterruptedException {
    if (!isInFeed(range)) {
      LOG.warn("The batch {} of {} is no longer in the history", range.id(), context.monitor());
      refusals.replace(List.of(range), List.of());
      count(refusals.of(name));
      return;
    }
    List<RecordedChange> scan = entries.scanOf(range.through());
    BiConsumer<Part, Optional<String>> shrink =
        (part, refusal) ->
            record(
                part,
                refusal,
                List.of(range),
                part.last() < range.through() ? List.of(range.dueAfter(part.last())) : List.of());
    new Handover(listener, range.after(), range.through(), shrink).offer(Part.whole(scan));
  }

  /** Stores how a part fared, in one step with what that leaves of a range that is resent. */
  private void record(
      Part part, Optional<String> refusal, List<RefusedRange> resent, List<RefusedRange> rest) {
    Instant now = context.clock().instant();
    List<RefusedRange> kept = new ArrayList<>(rest);
    refusal.ifPresent(
        reason ->
            kept.add(
                new RefusedRange(
                    name, part.id(), part.first() - 1, part.last(), now, reason, false)));
    refusals.replace(resent, kept);
    refusal.ifPresent(
        reason ->
            LOG.warn(
                "The listener {} of {} refused the batch {}, which is set aside: {}",
                name,
                context.monitor(),
                part.id(),
                Printable.line(reason)));
    synchronized (this) {
      tries =
          refusal
              .map(reason -> tries.refused(now, reason))
              .orElseGet(() -> tries.succeeded(now))
              .withSetAside(tries.setAside() - resent.size() + kept.size());
    }
  }

  /** A refusal that another process met is this one's last error too, until it has its own. */
  synchronized void count(List<RefusedRange> refused) {
    if (tries.lastError() == null) {
      refused.stream()
          .max(Comparator.comparing(RefusedRange::time))
          .ifPresent(last -> tries = tries.refused(last.time(), last.reason()));
    }
    tries = tries.withSetAside(refused.size());
  }

  private synchronized long round() {
    return round;
  }

  /** Makes those who wait for delivery wait for a batch that has just become due again. */
  synchronized void reopen() {
    round++;
    delivered = -1;
    wake();
  }

  private synchronized void reached(long begunIn, long sequence, boolean called) {
    if (begunIn == round) {
      delivered = sequence;
    }
    woken |= called;
    if (tries.failuresInARow() > 0) {
      tries = tries.succeeded(context.clock().instant());
    }
    notifyAll();
  }

  private synchronized void backOff(Throwable failure) throws InterruptedException {
    if (closed) {
      return;
    }
    tries = tries.failed(context.clock().instant(), failure);
    backoff.pauseAfter(failure, tries.failuresInARow());
    woken = true;
  }

  synchronized boolean await(long sequence, long nanos) throws InterruptedException {
    return backoff.waitUntil(() -> delivered >= sequence, nanos);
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
