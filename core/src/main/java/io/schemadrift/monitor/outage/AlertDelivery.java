package io.schemadrift.monitor.outage;

import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.delivery.Backoff;
import io.schemadrift.monitor.delivery.Daemons;
import io.schemadrift.monitor.delivery.TimedListener;
import io.schemadrift.monitor.outage.Ledger.Notice;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.text.Printable;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells one listener what the ledger owes it, in order. Its thread is not that of the listener's
 * batches, and lasts only while something is owed.
 */
final class AlertDelivery {
  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);

  private final String name;
  private final TimedListener<Notice> listener;
  private final ScanAlerts.Settings settings;
  private final LedgerStore store;
  private final Backoff backoff;
  private @Nullable Thread thread;
  private volatile Tries tries = Tries.NONE;
  private boolean closed;

  AlertDelivery(
      String name, ScanAlerts.Recipient listener, ScanAlerts.Settings settings, LedgerStore store) {
    this.name = name;
    this.listener =
        new TimedListener<>(
            settings.monitor() + "-" + name,
            notice -> listener.take(notice.outage(), notice.step()),
            settings.retries().timeout());
    this.settings = settings;
    this.store = store;
    String failed =
        "The listener %s of %s failed to take an alert about its scans"
            .formatted(name, settings.monitor());
    backoff = new Backoff(failed, settings.retries(), this, () -> closed);
  }

  synchronized void wake() {
    if (thread == null && !closed && store.known().next(name).isPresent()) {
      thread = Daemons.named(settings.monitor() + "-" + name + "-alerts").newThread(this::run);
      thread.start();
    }
  }

  private void run() {
    try {
      for (Notice notice = next(); notice != null; notice = next()) {
        try {
          deliver(notice);
        } catch (ExecutionException e) {
          backOff(Objects.requireNonNullElse(e.getCause(), e));
        } catch (Throwable failure) {
          backOff(failure);
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized @Nullable Notice next() {
    Notice notice = closed ? null : store.known().next(name).orElse(null);
    if (notice == null) {
      thread = null;
      // Another process may have delivered what failed here.
      tries = tries.failuresInARow() > 0 ? tries.succeeded(settings.clock().instant()) : tries;
      notifyAll();
    }
    return notice;
  }

  private void deliver(Notice notice)
      throws DeliveryException, ExecutionException, InterruptedException {
    try {
      listener.call(notice);
      tries = tries.succeeded(settings.clock().instant());
    } catch (DeliveryException e) {
      // While the outage lasts, the alert is true and has no later one behind it.
      if (e.remedy() == DeliveryException.Remedy.RETRY || !notice.outage().ended()) {
        throw e;
      }
      tries = tries.refused(settings.clock().instant(), Tries.describe(e));
      LOG.warn(
          "The listener {} of {} refused an alert about scans that have recovered, which is given up: {}",
          name,
          settings.monitor(),
          Printable.line(Tries.describe(e)));
    }
    store.update(ledger -> ledger.told(name, notice));
  }

  private synchronized void backOff(Throwable failure) throws InterruptedException {
    if (!closed) {
      tries = tries.failed(settings.clock().instant(), failure);
      backoff.pauseAfter(failure, tries.failuresInARow());
    }
  }

  /** Whether nothing is owed, now or within this time. */
  synchronized boolean await(long nanos) throws InterruptedException {
    wake();
    backoff.waitUntil(() -> thread == null, nanos);
    return store.known().next(name).isEmpty();
  }

  Tries tries() {
    return tries;
  }

  synchronized void close() {
    closed = true;
    listener.close();
    notifyAll();
  }
}
