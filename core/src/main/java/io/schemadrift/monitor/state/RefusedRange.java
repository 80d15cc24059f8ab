package io.schemadrift.monitor.state;

import java.time.Instant;

/**
 * The entries of one scan that a listener refused: those above {@code after}, up to {@code
 * through}.
 *
 * @param id the id of the batch that they were offered as
 * @param due whether they are to be offered again
 */
public record RefusedRange(
    String listener,
    String id,
    long after,
    long through,
    Instant time,
    String reason,
    boolean due) {

  /** The entries above this sequence, to be offered again. */
  public RefusedRange dueAfter(long sequence) {
    return new RefusedRange(listener, id, sequence, through, time, reason, true);
  }
}
