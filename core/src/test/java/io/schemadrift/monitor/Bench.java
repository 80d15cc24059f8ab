package io.schemadrift.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Sketch;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A source that a test sets by hand, with a clock and a history, and monitors over them. */
public final class Bench implements SnapshotSource, AutoCloseable {
  public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  public final History history = History.inMemory();
  public final List<Scope> reads = new CopyOnWriteArrayList<>();
  public final AtomicReference<Instant> now = new AtomicReference<>(START);
  private final List<Monitor> monitors = new ArrayList<>();
  private final Deque<Runnable> afterRead = new ArrayDeque<>();
  private volatile Supplier<Snapshot> catalog;
  private volatile Supplier<Optional<String>> token = Optional::empty;

  /** Sets the tables. Those given an {@code #id} have an identity. */
  public Bench has(Table.Builder... tables) {
    return has(Sketch.snapshot(tables).database("db").build());
  }

  public Bench has(Snapshot snapshot) {
    return gives(() -> snapshot);
  }

  public Bench gives(Supplier<Snapshot> catalog) {
    this.catalog = catalog;
    return this;
  }

  public Bench hasToken(String text) {
    return givesToken(() -> Optional.of(text));
  }

  public Bench givesToken(Supplier<Optional<String>> token) {
    this.token = token;
    return this;
  }

  @Override
  public Optional<String> changeToken(Scope scope) {
    return token.get();
  }

  public Bench fails(String message) {
    return gives(
        () -> {
          throw new SnapshotException(message);
        });
  }

  /** Runs once, when the next snapshot has been taken and before the monitor has it. */
  public synchronized void afterNextRead(Runnable action) {
    afterRead.add(action);
  }

  private synchronized Runnable nextAction() {
    return afterRead.isEmpty() ? () -> {} : afterRead.remove();
  }

  @Override
  public Snapshot snapshot(Scope scope) {
    reads.add(scope);
    Snapshot taken = catalog.get().restrict(scope);
    nextAction().run();
    return taken;
  }

  public void pass(Duration time) {
    now.updateAndGet(instant -> instant.plus(time));
  }

  public Monitor monitor() {
    return monitor(builder -> builder);
  }

  /** A monitor as a new process would build it: it shares only the history with the others. */
  public Monitor monitor(UnaryOperator<Monitor.Builder> options) {
    Monitor monitor =
        options.apply(Monitor.builder("shop", this).history(history).clock(new SetClock())).build();
    monitors.add(monitor);
    return monitor;
  }

  public Monitor baselined() {
    return baselined(builder -> builder);
  }

  public Monitor baselined(UnaryOperator<Monitor.Builder> options) {
    Monitor monitor = monitor(options);
    assertThat(monitor.refresh().isBaseline()).isTrue();
    reads.clear();
    return monitor;
  }

  public static List<String> facts(List<FeedEntry> entries) {
    return changes(entries.stream().map(FeedEntry::change).toList());
  }

  public static List<String> facts(RefreshResult result) {
    return facts(result.entries());
  }

  public static List<String> changes(List<Change> changes) {
    return Sketch.facts(Diff.of(changes, List.of()));
  }

  public static void eventually(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
      Thread.sleep(2);
    }
  }

  @Override
  public void close() {
    monitors.forEach(Monitor::close);
  }

  private final class SetClock extends Clock {
    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Instant instant() {
      return now.get();
    }
  }
}
