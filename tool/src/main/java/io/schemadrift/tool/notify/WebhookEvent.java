package io.schemadrift.tool.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.ScanFailure;
import io.schemadrift.tool.config.Notification;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.text.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Words events for a program. A field that the first release lacked is there only if it is set. */
record WebhookEvent(Notification notification, Links links) implements Wording {
  @Override
  public JsonNode changes(ChangeBatch batch, List<FeedEntry> entries) {
    ObjectNode event = FeedJson.event(batch, entries, notification.audience());
    String scan = entries.get(0).scanId();
    if (!scan.equals(batch.id())) {
      event.put("scan_id", scan);
    }
    notification.owner().ifPresent(owner -> event.put("owner", owner));
    links
        .to(Collections.max(entries, Comparator.comparing(notification::impactOf)))
        .ifPresent(link -> event.put("link", link));
    for (int i = 0; i < entries.size(); i++) {
      ObjectNode change = (ObjectNode) event.get("changes").get(i);
      links.to(entries.get(i)).ifPresent(link -> change.put("link", link));
      if (!notification.newColumns().isEmpty()) {
        change.set("new_columns", Json.tree(notification.newColumnsOf(entries.get(i))));
      }
    }
    return event;
  }

  @Override
  public JsonNode scans(ScanAlert alert) {
    ScanFailure failure = alert.failure();
    ObjectNode event =
        Json.object()
            .put("format_version", 1)
            .put("event", alert.event())
            .put("id", alert.id())
            .put("monitor", failure.monitor())
            .put("summary", alert.summary())
            .put("failure_id", failure.id())
            .put("failing_since", failure.since().toString())
            .put("consecutive_failures", failure.failures())
            .put("error", alert.error())
            .put("last_success", failure.lastSuccess().map(Instant::toString).orElse(null));
    notification.owner().ifPresent(owner -> event.put("owner", owner));
    links.page().ifPresent(link -> event.put("link", link));
    return event;
  }
}
