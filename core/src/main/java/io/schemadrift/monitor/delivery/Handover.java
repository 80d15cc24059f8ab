package io.schemadrift.monitor.delivery;

import io.schemadrift.monitor.DeliveryException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;

/**
 * Offers a listener the entries of one scan that lie above {@code after} and up to {@code through},
 * in parts as large as it takes.
 *
 * @param settled is told of each part in turn, with the reason if the listener refused it
 */
record Handover(
    TimedListener<Part> listener,
    long after,
    long through,
    BiConsumer<Part, Optional<String>> settled) {

  void offer(Part part) throws DeliveryException, ExecutionException, InterruptedException {
    if (part.last() <= after || part.first() > through) {
      return;
    }
    if (part.first() <= after || part.last() > through || !settle(part)) {
      for (Part half : part.halves()) {
        offer(half);
      }
    }
  }

  /** Whether the listener took or refused the part, and did not ask for its halves. */
  private boolean settle(Part part)
      throws DeliveryException, ExecutionException, InterruptedException {
    try {
      listener.call(part);
    } catch (DeliveryException e) {
      if (e.remedy() == DeliveryException.Remedy.RETRY) {
        throw e;
      }
      if (e.remedy() == DeliveryException.Remedy.SPLIT && part.entries().size() > 1) {
        return false;
      }
      settled.accept(part, Optional.of(String.valueOf(e.getMessage())));
      return true;
    }
    settled.accept(part, Optional.empty());
    return true;
  }
}
