package io.schemadrift.benchmarks.measure;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The bytes that making a value allocates on this thread, and the bytes that the value holds. */
public record Memory(long allocated, long retained) {
  public static Memory of(Supplier<?> maker) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    AtomicReference<Object> held = new AtomicReference<>();
    long start = threads.getCurrentThreadAllocatedBytes();
    held.set(maker.get());
    long allocated = threads.getCurrentThreadAllocatedBytes() - start;
    long with = liveHeapWith(held);
    held.set(null);
    return new Memory(allocated, with - liveHeapWith(held));
  }

  public static long liveHeapWith(Object held) {
    try {
      // Some collectors compact fully only every few times.
      long least = Long.MAX_VALUE;
      for (int i = 0; i < 4; i++) {
        System.gc();
        least = Math.min(least, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
      }
      return least;
    } finally {
      Reference.reachabilityFence(held);
    }
  }
}
