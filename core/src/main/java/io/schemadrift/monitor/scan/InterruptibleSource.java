package io.schemadrift.monitor.scan;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotSource;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A source whose reads end when its monitor closes. Only a read is ever interrupted, since an
 * interrupt during a write can close an embedded history's file.
 */
public final class InterruptibleSource implements SnapshotSource {
  private final String monitor;
  private final SnapshotSource source;
  private final Set<Thread> readers = new HashSet<>();
  private boolean closed;

  public InterruptibleSource(String monitor, SnapshotSource source) {
    this.monitor = monitor;
    this.source = source;
  }

  @Override
  public Snapshot snapshot(Scope scope) {
    Snapshot snapshot = read(() -> source.snapshot(scope));
    return Objects.requireNonNull(snapshot, "the source gave no snapshot").restrict(scope);
  }

  @Override
  public Optional<String> changeToken(Scope scope) {
    return read(() -> source.changeToken(scope));
  }

  private <T> T read(Supplier<T> call) {
    enter();
    T answer;
    try {
      answer = call.get();
    } finally {
      leave();
    }
    requireOpen();
    return answer;
  }

  private synchronized void enter() {
    requireOpen();
    readers.add(Thread.currentThread());
  }

  private synchronized void leave() {
    readers.remove(Thread.currentThread());
    if (closed) {
      // The thread may be the caller's, and the interrupt was meant for this read alone.
      Thread.interrupted();
    }
  }

  public synchronized boolean isOpen() {
    return !closed;
  }

  public void requireOpen() {
    if (!isOpen()) {
      throw new IllegalStateException("The monitor " + monitor + " is closed");
    }
  }

  public synchronized void close() {
    closed = true;
    readers.forEach(Thread::interrupt);
  }
}
