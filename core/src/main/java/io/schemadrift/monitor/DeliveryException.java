package io.schemadrift.monitor;

import java.time.Duration;
import java.util.Objects;

/**
 * Tells a monitor why a listener did not take a batch, and what to do about it. The reason is
 * logged, shown and stored as it is, so it must be plain words and hold no secret.
 */
public final class DeliveryException extends Exception {
  private static final long serialVersionUID = 1;

  /** What the monitor does with the batch. */
  public enum Remedy {
    /** Offers it again after a pause, and nothing later before it. */
    RETRY,
    /** Offers its two halves in turn. A batch of one entry is set aside. */
    SPLIT,
    /** Keeps it in the history until it is resent or discarded, and goes on to the next. */
    SET_ASIDE
  }

  private final Remedy remedy;
  private final Duration pause;

  private DeliveryException(String reason, Remedy remedy, Duration pause) {
    super(Objects.requireNonNull(reason, "reason"));
    this.remedy = remedy;
    this.pause = Objects.requireNonNull(pause, "pause");
  }

  /** The receiver cannot take anything now. The batch comes again after the usual pause. */
  public static DeliveryException retry(String reason) {
    return retryAfter(Duration.ZERO, reason);
  }

  /** Like {@link #retry}, with a pause of at least this length. */
  public static DeliveryException retryAfter(Duration pause, String reason) {
    return new DeliveryException(reason, Remedy.RETRY, pause);
  }

  /** The batch is more than the receiver takes at once, so it comes again in parts. */
  public static DeliveryException tooLarge(String reason) {
    return new DeliveryException(reason, Remedy.SPLIT, Duration.ZERO);
  }

  /** The receiver will not take this batch however often it is tried, but may take the next. */
  public static DeliveryException refused(String reason) {
    return new DeliveryException(reason, Remedy.SET_ASIDE, Duration.ZERO);
  }

  /** What the monitor does with the batch. */
  public Remedy remedy() {
    return remedy;
  }

  /** The shortest pause before the next try, which is zero unless the receiver asked for one. */
  public Duration pause() {
    return pause;
  }
}
