package io.schemadrift.monitor.scan;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotSource;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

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
    enter();
    Snapshot snapshot;
    try {
      snapshot = source.snapshot(scope);
    } finally {
      leave();
    }
    requireOpen();
    return Objects.requireNonNull(snapshot, "the source gave no snapshot").restrict(scope);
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
