package io.schemadrift.monitor.delivery;

import io.schemadrift.monitor.DeliveryException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How long a listener may take, and how long to pause after it fails. */
public record Retries(Duration timeout, Duration first, Duration longest) {
  /** The usual pause, or the longer one that the listener asked for. */
  long pauseNanos(long failuresInARow, Throwable failure) {
    Duration asked = failure instanceof DeliveryException said ? said.pause() : Duration.ZERO;
    return Math.max(pauseNanos(failuresInARow), TimeUnit.NANOSECONDS.convert(asked));
  }

  long pauseNanos(long failuresInARow) {
    double doubled = TimeUnit.NANOSECONDS.convert(first) * Math.pow(2, (double) failuresInARow - 1);
    return Math.min((long) doubled, TimeUnit.NANOSECONDS.convert(longest));
  }
}
