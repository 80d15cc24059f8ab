package io.schemadrift.monitor;

import io.schemadrift.model.Warning;
import io.schemadrift.monitor.delivery.Daemons;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.text.Printable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A monitor's schedule and its queue of refresh jobs, which take turns on one executor. */
final class Background {
  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
  private static final int ENDED_JOBS_KEPT = 1_000;

  /** Results can be large, so the oldest jobs also go when together they list more than this. */
  private static final long ENTRIES_KEPT = 100_000;

  private record Waiting(RefreshJob job, Supplier<RefreshResult> work) {}

  private final String monitor;
  private final ScheduledExecutorService executor;
  private final boolean ownsExecutor;
  private final int capacity;
  private final Deque<Waiting> queue = new ArrayDeque<>();
  private final Deque<RefreshJob> ended = new ArrayDeque<>();
  private final Map<String, RefreshJob> jobs = new HashMap<>();
  private volatile Set<Warning> lastWarnings = Set.of();
  private long entriesHeld;
  private boolean draining;
  private @Nullable Future<?> schedule;
  private boolean closed;

  Background(String monitor, @Nullable ScheduledExecutorService callers, int capacity) {
    this.monitor = monitor;
    this.capacity = capacity;
    ownsExecutor = callers == null;
    executor =
        callers != null
            ? callers
            : new ScheduledThreadPoolExecutor(1, Daemons.named(monitor + "-scan"));
  }

  synchronized void schedule(Duration interval, Supplier<Outcome> scan) {
    if (closed || schedule != null) {
      throw new IllegalStateException(
          "The monitor " + monitor + (closed ? " is closed" : " has been started already"));
    }
    schedule =
        executor.scheduleWithFixedDelay(
            () -> survive(scan), 0, TimeUnit.NANOSECONDS.convert(interval), TimeUnit.NANOSECONDS);
  }

  /** An executor ends a schedule whose task throws anything at all. */
  private void survive(Supplier<Outcome> scan) {
    try {
      logNew(scan.get().warnings());
    } catch (Throwable failure) {
      if (!isClosed()) {
        LOG.warn("{}", Printable.line(Tries.describe(ScanException.of(monitor, failure))));
        LOG.debug("The failed scan of {} in full", monitor, failure);
      }
    }
  }

  /** Nobody gets a scheduled scan's result, and a warning often lasts for many scans. */
  private void logNew(List<Warning> warnings) {
    for (Warning warning : warnings) {
      if (!lastWarnings.contains(warning)) {
        LOG.warn("{}", Printable.line(monitor + ": " + warning));
      }
    }
    lastWarnings = Set.copyOf(warnings);
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  synchronized RefreshJob submit(@Nullable String assetName, Supplier<RefreshResult> work) {
    if (closed) {
      throw new IllegalStateException("The monitor " + monitor + " is closed");
    }
    if (queue.size() >= capacity) {
      throw new TooManyRefreshesException(monitor, capacity);
    }
    RefreshJob job = new RefreshJob(assetName);
    jobs.put(job.id(), job);
    queue.add(new Waiting(job, work));
    if (!draining) {
      dispatch();
    }
    return job;
  }

  /** One job at a time, so that a long queue holds one of the executor's threads and no more. */
  private synchronized void dispatch() {
    draining = !queue.isEmpty();
    try {
      if (draining) {
        executor.execute(this::runNext);
      }
    } catch (RejectedExecutionException e) {
      draining = false;
      failQueued("its executor takes no more work");
    }
  }

  private void runNext() {
    Waiting next = take();
    if (next == null) {
      return;
    }
    try {
      next.job().complete(next.work().get());
    } catch (RuntimeException e) {
      next.job().fail(e);
    } catch (Throwable e) {
      next.job().fail(ScanException.of(monitor, e));
    }
    retire(next.job());
    dispatch();
  }

  private synchronized @Nullable Waiting take() {
    Waiting next = queue.poll();
    if (next != null) {
      next.job().begin();
    }
    return next;
  }

  private synchronized void retire(RefreshJob job) {
    ended.add(job);
    entriesHeld += weight(job);
    while (ended.size() > ENDED_JOBS_KEPT || (entriesHeld > ENTRIES_KEPT && ended.size() > 1)) {
      RefreshJob oldest = ended.remove();
      entriesHeld -= weight(oldest);
      jobs.remove(oldest.id());
    }
  }

  private static int weight(RefreshJob job) {
    return job.result()
        .map(r -> r.entries().size() + r.recorded().size() + r.outstanding().changes().size())
        .orElse(0);
  }

  private void failQueued(String why) {
    while (!queue.isEmpty()) {
      RefreshJob job = queue.remove().job();
      job.fail(new ScanException("The refresh of " + monitor + " never ran: " + why, null));
      retire(job);
    }
  }

  synchronized Optional<RefreshJob> job(String id) {
    return Optional.ofNullable(jobs.get(id));
  }

  synchronized void close() {
    closed = true;
    if (schedule != null) {
      schedule.cancel(false);
    }
    failQueued("the monitor was closed");
    if (ownsExecutor) {
      executor.shutdown();
    }
  }
}
