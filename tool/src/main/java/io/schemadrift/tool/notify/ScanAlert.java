package io.schemadrift.tool.notify;

import io.schemadrift.monitor.ScanFailure;
import io.schemadrift.tool.text.Words;
import java.time.temporal.ChronoUnit;

/**
 * The news that a monitor's scans fail, or work again.
 *
 * @param error why they failed, without a secret
 */
record ScanAlert(ScanFailure failure, boolean recovered, String error) {
  String event() {
    return recovered ? "scan_recovered" : "scan_failed";
  }

  /** Receivers drop repeats by it, so a recovery's differs from its failure's. */
  String id() {
    return failure.id() + (recovered ? "-recovered" : "-failed");
  }

  String summary() {
    return (recovered
            ? "Scans of %s have recovered, after %s since %s"
            : "Scans of %s are failing, so changes go unseen: %s since %s")
        .formatted(
            failure.monitor(),
            Words.count(failure.failures(), "failed scan"),
            failure.since().truncatedTo(ChronoUnit.SECONDS));
  }
}
