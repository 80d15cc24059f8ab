package io.schemadrift.monitor;

import io.schemadrift.monitor.outage.Outage;
import io.schemadrift.monitor.outage.ScanAlerts;
import java.time.Instant;
import java.util.Optional;

/** A run of failed scans, during which the monitor sees no change. */
public final class ScanFailure {
  private final String monitor;
  private final Outage outage;

  private ScanFailure(String monitor, Outage outage) {
    this.monitor = monitor;
    this.outage = outage;
  }

  static ScanAlerts.Recipient telling(String monitor, ChangeListener listener) {
    return (outage, step) -> {
      if (step == Outage.Told.RECOVERY) {
        listener.onScanRecovered(new ScanFailure(monitor, outage));
      } else {
        listener.onScanFailed(new ScanFailure(monitor, outage));
      }
    };
  }

  /**
   * An id that no other run of failures has. It is the same each time that the failure is
   * delivered, and in the recovery that ends it.
   */
  public String id() {
    return outage.id();
  }

  /** The name of the monitor. */
  public String monitor() {
    return monitor;
  }

  /** When the first of these scans failed. */
  public Instant since() {
    return outage.since();
  }

  /** How many scans have failed in a row. */
  public long failures() {
    return outage.failures();
  }

  /** Why the last of them failed. It holds no password. */
  public String message() {
    return outage.message();
  }

  /** When the last scan before them succeeded, if the process that saw them begin had run one. */
  public Optional<Instant> lastSuccess() {
    return Optional.ofNullable(outage.lastSuccess());
  }

  @Override
  public String toString() {
    return "%s: %s failed since %s: %s"
        .formatted(monitor, failures() == 1 ? "1 scan" : failures() + " scans", since(), message());
  }
}
