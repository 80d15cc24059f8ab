package io.schemadrift.monitor;

import io.schemadrift.diff.Impact;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.delivery.Listeners;
import io.schemadrift.monitor.outage.Pulse;
import io.schemadrift.monitor.scan.InterruptibleSource;
import io.schemadrift.monitor.scan.ScanSettings;
import io.schemadrift.monitor.scan.Scanner;
import io.schemadrift.monitor.state.Outcome;
import io.schemadrift.monitor.store.StateStore;
import io.schemadrift.source.SnapshotSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Lets one monitor's scans take turns, and shows each failure as a {@link ScanException}. */
final class Scans {
  private final ScanSettings settings;
  private final InterruptibleSource source;
  private final Scanner scanner;
  private final Listeners listeners;
  private final ReentrantLock turn = new ReentrantLock(true);
  private final Pulse pulse;
  private final Map<Impact, Long> recorded = new ConcurrentHashMap<>();
  private volatile List<Warning> warnings = List.of();

  Scans(
      ScanSettings settings,
      SnapshotSource source,
      StateStore states,
      Listeners listeners,
      Pulse pulse) {
    this.pulse = pulse;
    this.settings = settings;
    this.source = new InterruptibleSource(settings.monitor(), source);
    scanner = new Scanner(settings, this.source, states);
    this.listeners = listeners;
  }

  Instant now() {
    return settings.clock().instant();
  }

  Health health() {
    return new Health(pulse.tries());
  }

  long recorded(Impact impact) {
    return recorded.getOrDefault(impact, 0L);
  }

  List<Warning> warnings() {
    return warnings;
  }

  Outcome scan(Scanner.Order order) {
    source.requireOpen();
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ScanException.of(settings.monitor(), e);
    }
    try {
      long began = System.nanoTime();
      boolean partial = order.asset() != null;
      Outcome outcome = asPartOfScan(partial, () -> scanner.scan(order, listeners::start));
      listeners.wake();
      if (!partial) {
        warnings = List.copyOf(outcome.warnings());
      }
      outcome.entries().forEach(entry -> recorded.merge(entry.change().impact(), 1L, Long::sum));
      pulse.succeeded(Duration.ofNanos(System.nanoTime() - began), partial);
      return outcome;
    } finally {
      turn.unlock();
    }
  }

  /** Runs a step whose failure is a failed scan: if {@code partial}, one of a single asset. */
  <T> T asPartOfScan(boolean partial, Supplier<T> step) {
    source.requireOpen();
    long began = System.nanoTime();
    pulse.entered();
    try {
      return step.get();
    } catch (UnknownAssetException callersMistake) {
      throw callersMistake;
    } catch (RuntimeException | Error e) {
      ScanException failure = ScanException.of(settings.monitor(), e);
      if (source.isOpen()) {
        pulse.failed(failure, Duration.ofNanos(System.nanoTime() - began), partial);
      }
      if (e instanceof Error) {
        throw e;
      }
      throw failure;
    } finally {
      pulse.left();
    }
  }

  Outcome dryRun() {
    source.requireOpen();
    try {
      return scanner.dryRun();
    } catch (RuntimeException e) {
      throw ScanException.of(settings.monitor(), e);
    }
  }

  /** Reads a part of the monitor's scope, and stores nothing. */
  Snapshot peek(Scope part) {
    return asPartOfScan(true, () -> source.snapshot(settings.scope().intersect(part)));
  }

  void close() {
    source.close();
    pulse.close();
  }

  void awaitIdle(long deadline) throws InterruptedException {
    if (turn.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
      turn.unlock();
    }
  }
}
