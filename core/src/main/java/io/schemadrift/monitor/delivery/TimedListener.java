package io.schemadrift.monitor.delivery;

import io.schemadrift.monitor.DeliveryException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Calls a listener on a thread apart, so that a call that hangs can be left behind. */
public final class TimedListener<T> {
  /** Calls that ignore their interrupt keep their threads, so there is an end to leaving them. */
  private static final int MOST_HUNG_CALLS = 8;

  /** Takes one thing that a listener is told, or throws to be given it again. */
  public interface Taker<T> {
    void take(T news) throws Exception;
  }

  private final Taker<T> listener;
  private final Duration timeout;
  private final ExecutorService threads;
  private @Nullable Future<?> current;

  public TimedListener(String name, Taker<T> listener, Duration timeout) {
    this.listener = listener;
    this.timeout = timeout;
    threads =
        new ThreadPoolExecutor(
            0, MOST_HUNG_CALLS, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), Daemons.named(name));
  }

  public void call(T news) throws DeliveryException, ExecutionException, InterruptedException {
    Future<?> call = begin(news);
    try {
      call.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw DeliveryException.retry("it did not return within " + timeout.toMillis() + " ms");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof DeliveryException said) {
        throw said;
      }
      throw e;
    } finally {
      call.cancel(true);
    }
  }

  private synchronized Future<?> begin(T news) throws DeliveryException {
    try {
      current =
          threads.submit(
              () -> {
                listener.take(news);
                return true;
              });
      return current;
    } catch (RejectedExecutionException e) {
      throw DeliveryException.retry(MOST_HUNG_CALLS + " earlier calls still have not returned");
    }
  }

  public synchronized void close() {
    threads.shutdown();
    if (current != null) {
      current.cancel(true);
    }
  }
}
