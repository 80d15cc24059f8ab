package io.schemadrift.tool.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.Health;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.feed.SeparateAsking;
import io.schemadrift.tool.text.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How each monitor's scans, history and notifications are doing. It answers whatever fails. */
record MonitorStates(List<Monitor> monitors, SeparateAsking asking, Secrets secrets) {
  JsonNode toJson() {
    Map<String, HistoryException> unavailable = asking.unavailable(monitors);
    ObjectNode answer = Json.object();
    ArrayNode all = answer.putArray("data");
    for (Monitor monitor : monitors) {
      ObjectNode state = all.addObject().put("name", monitor.name());
      state.set("scans", describe(monitor.health()));
      Optional<HistoryException> failure = Optional.ofNullable(unavailable.get(monitor.name()));
      state
          .putObject("history")
          .put("healthy", failure.isEmpty())
          .put("error", failure.map(Throwable::getMessage).map(secrets::hide).orElse(null));
      ObjectNode notifications = state.putObject("notifications");
      monitor
          .listenerHealth()
          .forEach(
              (name, health) ->
                  notifications.set(name, describe(health).put("set_aside", health.setAside())));
      state.putArray("warnings").addAll(monitor.warnings().stream().map(this::describe).toList());
    }
    return answer;
  }

  private ObjectNode describe(Health health) {
    return Json.object()
        .put("healthy", health.isHealthy())
        .put("last_success", health.lastSuccess().map(Instant::toString).orElse(null))
        .put("last_failure", health.lastFailure().map(Instant::toString).orElse(null))
        .put("last_error", health.lastError().map(secrets::hide).orElse(null))
        .put("consecutive_failures", health.consecutiveFailures());
  }

  private ObjectNode describe(Warning warning) {
    return Json.object()
        .put("code", warning.code())
        .put("schema", warning.table().map(TableName::schema).orElse(null))
        .put("table", warning.table().map(TableName::table).orElse(null))
        .put("message", secrets.hide(warning.message()));
  }
}
