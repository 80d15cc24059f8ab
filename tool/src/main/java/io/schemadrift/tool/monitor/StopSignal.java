package io.schemadrift.tool.monitor;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Ends a command that runs until it is told to stop. */
final class StopSignal {
  private final CountDownLatch stopped = new CountDownLatch(1);
  private volatile @Nullable RuntimeException failure;

  /**
   * Takes SIGTERM and SIGINT. A shutdown hook could not choose the exit code, and would race with
   * the hooks of drivers. Java's only API for signals gives a warning when it is compiled against.
   */
  static StopSignal ofProcess() {
    StopSignal stop = new StopSignal();
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle countDown =
          MethodHandles.publicLookup()
              .bind(stop.stopped, "countDown", MethodType.methodType(void.class));
      Object onSignal =
          MethodHandleProxies.asInterfaceInstance(
              handler, MethodHandles.dropArguments(countDown, 0, signal));
      for (String name : List.of("TERM", "INT")) {
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), onSignal);
      }
    } catch (ReflectiveOperationException notInThisJvm) {
      // The JVM's own handling ends the process, which the history survives.
    }
    return stop;
  }

  void fail(RuntimeException cause) {
    failure = cause;
    stopped.countDown();
  }

  /** Whether the signal came in this time. An interrupt counts as one. */
  boolean await(Duration time) {
    try {
      return stopped.await(time.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  /** Waits for the signal, or throws what {@link #fail} was given. */
  void await() throws InterruptedException {
    stopped.await();
    RuntimeException cause = failure;
    if (cause != null) {
      throw cause;
    }
  }
}
