package io.schemadrift.monitor.delivery;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How long a listener may take, and how long to pause after it fails. */
public record Retries(Duration timeout, Duration first, Duration longest) {
  long pauseNanos(long failuresInARow) {
    double doubled = TimeUnit.NANOSECONDS.convert(first) * Math.pow(2, (double) failuresInARow - 1);
    return Math.min((long) doubled, TimeUnit.NANOSECONDS.convert(longest));
  }
}
