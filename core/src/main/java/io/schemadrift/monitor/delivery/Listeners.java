package io.schemadrift.monitor.delivery;

import io.schemadrift.monitor.History;
import io.schemadrift.monitor.state.RefusedRange;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.monitor.store.RefusalStore;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** The deliveries of one monitor, one for each listener. */
public final class Listeners {
  /** What all the deliveries of a monitor share. */
  public record Context(String monitor, History history, Clock clock, Retries retries) {}

  /** Takes one scan's entries, or throws to be given them again. */
  public interface Recipient {
    void take(Part batch) throws Exception;
  }

  private final Context context;
  private final RefusalStore refusals;
  private final Map<String, Delivery> deliveries = new LinkedHashMap<>();

  public Listeners(Map<String, Recipient> listeners, Context context) {
    this.context = context;
    refusals = new RefusalStore(context.monitor(), context.history());
    listeners.forEach((name, to) -> deliveries.put(name, new Delivery(name, to, context)));
  }

  /** Gives each new listener a stored place before a scan can record anything that it must get. */
  public void start(long lastSequence) {
    if (deliveries.isEmpty()) {
      return;
    }
    Set<String> placed = context.history().cursors(context.monitor()).keySet();
    deliveries.forEach(
        (name, delivery) -> {
          if (!placed.contains(name)) {
            context.history().addCursor(context.monitor(), name, lastSequence);
          }
          delivery.wake();
        });
  }

  public void wake() {
    deliveries.values().forEach(Delivery::wake);
  }

  public boolean await(long lastSequence, Duration timeout) throws InterruptedException {
    long began = System.nanoTime();
    start(lastSequence);
    for (Delivery delivery : deliveries.values()) {
      long left = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - began);
      if (!delivery.await(lastSequence, left)) {
        return false;
      }
    }
    return true;
  }

  /** How the deliveries have gone, in the order of the listeners. */
  public void reportTries(BiConsumer<String, Tries> byName) {
    deliveries.forEach((name, delivery) -> byName.accept(name, delivery.tries()));
  }

  public Map<String, Long> backlog(long lastSequence) {
    Map<String, Long> cursors = context.history().cursors(context.monitor());
    Map<String, Long> backlog = new LinkedHashMap<>();
    for (String name : deliveries.keySet()) {
      backlog.put(name, Math.max(0, lastSequence - cursors.getOrDefault(name, lastSequence)));
    }
    return backlog;
  }

  public void forget(String name) {
    if (deliveries.containsKey(name)) {
      throw new IllegalArgumentException(
          "The listener " + name + " is in use. Build the monitor without it first");
    }
    refusals.replace(refusals.of(name), List.of());
    context.history().removeCursor(context.monitor(), name);
  }

  /** What any listener of this monitor's name has refused, in this process or another. */
  public List<RefusedRange> refused() {
    return refusals.all();
  }

  /** Marks a range as due, unless it has been delivered or discarded since it was listed. */
  public void resend(RefusedRange listed) {
    refusals.replace(
        List.of(), current(listed).stream().map(range -> range.dueAfter(range.after())).toList());
    Optional.ofNullable(deliveries.get(listed.listener())).ifPresent(Delivery::reopen);
  }

  public void discard(RefusedRange listed) {
    refusals.replace(current(listed), List.of());
    Optional.ofNullable(deliveries.get(listed.listener()))
        .ifPresent(delivery -> delivery.count(refusals.of(listed.listener())));
  }

  private List<RefusedRange> current(RefusedRange listed) {
    return refusals.of(listed.listener()).stream()
        .filter(range -> range.id().equals(listed.id()))
        .toList();
  }

  public void close() {
    deliveries.values().forEach(Delivery::close);
  }

  public void awaitStopped(long deadline) throws InterruptedException {
    for (Delivery delivery : deliveries.values()) {
      delivery.awaitStopped(deadline);
    }
  }
}
