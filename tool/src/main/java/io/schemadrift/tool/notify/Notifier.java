package io.schemadrift.tool.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.ScanFailure;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.config.Notification;
import io.schemadrift.tool.text.Json;
import java.time.Duration;
import java.util.List;

/** Sends one notification's alerts, and tells the monitor what to do with one that fails. */
final class Notifier implements ChangeListener {
  /** Within the 256 KiB that queues and gateways commonly take. */
  private static final int MOST_BYTES = 250_000;

  /** A receiver that finds less than this too large would refuse the halves as well. */
  private static final int FEWEST_BYTES_TO_SPLIT = 4_000;

  private static final Duration SLACKS_GAP = Duration.ofSeconds(1);

  private final Notification notification;
  private final Wording wording;
  private final Endpoint endpoint;
  private final Pace pace;
  private final Secrets secrets;
  private volatile Limit limit = new Limit("", MOST_BYTES);

  /** What a 413 has shown, so that the other parts of that scan are not posted in vain. */
  private record Limit(String scan, int bytes) {}

  Notifier(
      Notification notification, Wording wording, Endpoint endpoint, Pace pace, Secrets secrets) {
    this.notification = notification;
    this.wording = wording;
    this.endpoint = endpoint;
    this.pace = pace;
    this.secrets = secrets;
  }

  @Override
  public void onChanges(ChangeBatch batch) throws DeliveryException, InterruptedException {
    List<FeedEntry> entries = batch.entries().stream().filter(notification::wants).toList();
    if (entries.isEmpty()) {
      return;
    }
    byte[] body = bytes(wording.changes(batch, entries));
    // Slack's message is cut to fit, so that a scan is one message however large it is.
    boolean divisible = !isSlack() && entries.size() > 1 && body.length >= FEWEST_BYTES_TO_SPLIT;
    String scan = entries.get(0).scanId();
    if (divisible && body.length > (limit.scan().equals(scan) ? limit.bytes() : MOST_BYTES)) {
      throw DeliveryException.tooLarge("the event has " + body.length + " bytes");
    }
    try {
      post(batch.id(), body);
    } catch (DeliveryException e) {
      if (e.remedy() != DeliveryException.Remedy.SPLIT) {
        throw e;
      }
      limit = new Limit(scan, Math.min(MOST_BYTES, body.length - 1));
      throw divisible ? e : DeliveryException.refused(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void onScanFailed(ScanFailure failure) throws DeliveryException, InterruptedException {
    tell(failure, false);
  }

  @Override
  public void onScanRecovered(ScanFailure failure) throws DeliveryException, InterruptedException {
    tell(failure, true);
  }

  private void tell(ScanFailure failure, boolean recovered)
      throws DeliveryException, InterruptedException {
    if (notification.onFailure()) {
      ScanAlert alert = new ScanAlert(failure, recovered, secrets.hide(failure.message()));
      post(alert.id(), bytes(wording.scans(alert)));
    }
  }

  private void post(String id, byte[] body) throws DeliveryException, InterruptedException {
    pace.send(isSlack() ? SLACKS_GAP : Duration.ZERO, () -> endpoint.post(id, body));
  }

  private boolean isSlack() {
    return notification.kind() == Notification.Kind.SLACK;
  }

  private static byte[] bytes(JsonNode message) {
    return Json.compact(message).getBytes(UTF_8);
  }
}
