package io.schemadrift.monitor.outage;

import io.schemadrift.monitor.History;
import io.schemadrift.monitor.delivery.Retries;
import io.schemadrift.monitor.state.Tries;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts a monitor's failed scans across processes, and tells its listeners of an outage. */
public final class ScanAlerts {
  /**
   * What a monitor's builder says about its alerts.
   *
   * @param threshold how many scans must fail in a row
   * @param file where they are counted while the history cannot be reached
   */
  public record Settings(
      String monitor,
      History history,
      Clock clock,
      Retries retries,
      int threshold,
      @Nullable Path file) {}

  /** Takes the news of a failure or a recovery, or throws to be given it again. */
  public interface Recipient {
    void take(Outage outage, Outage.Told step) throws Exception;
  }

  private final Settings settings;
  private final LedgerStore store;
  private final Map<String, AlertDelivery> deliveries = new LinkedHashMap<>();

  public ScanAlerts(Map<String, Recipient> listeners, Settings settings) {
    this.settings = settings;
    store = new LedgerStore(settings.monitor(), settings.history(), settings.file());
    listeners.forEach(
        (name, to) -> deliveries.put(name, new AlertDelivery(name, to, settings, store)));
  }

  void succeeded(boolean partial) {
    update(ledger -> ledger.succeeded(partial));
  }

  /** Notes the failure that these scans end in. */
  void failed(Tries scans, boolean partial) {
    Outage scan =
        new Outage(
            UUID.randomUUID().toString(),
            Objects.requireNonNull(scans.lastFailure()),
            1,
            Objects.requireNonNull(scans.lastError()),
            scans.lastSuccess(),
            false,
            partial,
            Map.of());
    update(ledger -> ledger.failed(scan, settings.threshold(), deliveries.keySet()));
  }

  private void update(UnaryOperator<Ledger> change) {
    if (!deliveries.isEmpty()) {
      store.update(change);
      deliveries.values().forEach(AlertDelivery::wake);
    }
  }

  public boolean await(Duration timeout) throws InterruptedException {
    long began = System.nanoTime();
    for (AlertDelivery delivery : deliveries.values()) {
      if (!delivery.await(TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - began))) {
        return false;
      }
    }
    return true;
  }

  /** How the alerts to this listener have gone. */
  public Tries tries(String listener) {
    return Objects.requireNonNull(deliveries.get(listener)).tries();
  }

  public void close() {
    deliveries.values().forEach(AlertDelivery::close);
  }
}
