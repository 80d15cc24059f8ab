package io.schemadrift.tool.monitor;

import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.Words;
import java.time.Duration;
import java.util.List;

/** Gives notifications time before a command ends, and says what is left in the history. */
record Deliveries(Terminal terminal, List<Monitor> monitors) {
  /** How long a command waits for its notifications. */
  static final int PATIENCE_SECONDS = 15;

  /** For the other notifications, once one has failed. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private static final Duration POLL = Duration.ofMillis(25);

  /** When to stop waiting. */
  enum Patience {
    /** At the first failure, or when the time is up. */
    UNTIL_A_FAILURE,
    /** When the time is up. */
    WITH_RETRIES,
    /** When nothing has got through for that time, so that a backlog drains at Slack's pace. */
    WHILE_IT_MOVES
  }

  /** Whether nothing is left to send, other than what is set aside. */
  boolean await(Patience patience) throws InterruptedException {
    long deadline = deadline();
    List<?> progress = progress();
    boolean all = true;
    for (Monitor monitor : monitors) {
      Wait delivered = new Wait(monitor);
      boolean done = delivered.within(POLL);
      while (!done && System.nanoTime() - deadline < 0 && !givesUp(monitor, patience)) {
        done = delivered.within(POLL);
        List<?> now = progress();
        if (patience == Patience.WHILE_IT_MOVES && !now.equals(progress)) {
          progress = now;
          deadline = deadline();
        }
      }
      if (!done && !delivered.within(GRACE)) {
        all = false;
        warnOfTheRest(monitor);
      }
    }
    return all;
  }

  /**
   * Waits for one monitor. A scan may have failed on the history, which that news does not need.
   */
  private static final class Wait {
    private final Monitor monitor;
    private boolean historyLost;

    Wait(Monitor monitor) {
      this.monitor = monitor;
    }

    boolean within(Duration time) throws InterruptedException {
      try {
        return historyLost ? monitor.awaitScanAlerts(time) : monitor.awaitDelivery(time);
      } catch (HistoryException e) {
        if (monitor.health().isHealthy()) {
          throw e;
        }
        historyLost = true;
        return within(time);
      }
    }
  }

  private static long deadline() {
    return System.nanoTime() + Duration.ofSeconds(PATIENCE_SECONDS).toNanos();
  }

  private List<?> progress() {
    return monitors.stream()
        .flatMap(monitor -> monitor.listenerHealth().values().stream())
        .map(health -> List.of(health.lastSuccess(), health.setAside()))
        .toList();
  }

  private static boolean givesUp(Monitor monitor, Patience patience) {
    return patience == Patience.UNTIL_A_FAILURE
        && monitor.listenerHealth().values().stream().anyMatch(h -> h.consecutiveFailures() > 0);
  }

  private void warnOfTheRest(Monitor monitor) {
    terminal.warn(
        "Not every notification of "
            + monitor.name()
            + " was delivered. The next refresh, watch or serve sends the rest");
    monitor
        .listenerHealth()
        .forEach(
            (name, health) -> {
              if (health.consecutiveFailures() > 0) {
                String why = Printable.line(health.lastError().orElseThrow());
                terminal.warn("The notification " + name + " is failing: " + why);
              }
            });
  }

  /** Warns of the alerts that receivers refused, and returns whether there are any. */
  boolean warnOfSetAside() {
    boolean any = false;
    for (Monitor monitor : monitors) {
      List<ChangeBatch.Refusal> refused = monitor.setAside();
      if (!refused.isEmpty()) {
        any = true;
        terminal.warn(
            "%s has %s set aside. The newest: %s. To send again: schemadrift schema resend"
                .formatted(
                    monitor.name(),
                    Words.count(refused.size(), "alert"),
                    refused.get(refused.size() - 1)));
      }
    }
    return any;
  }
}
