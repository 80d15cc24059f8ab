package io.schemadrift.tool.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.ScanException;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.feed.Monitors;
import io.schemadrift.tool.http.ApiServer;
import io.schemadrift.tool.http.Tokens;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MetricsTest extends InProcessTool {
  private static final String OWN = "monitor=\"a \\\"shop\\\"\"";

  @Test
  void aScrapeCountsScansChangesAndDeliveriesEvenWithoutTheHistory() throws Exception {
    String url = h2("shop", "create table orders (id int, a int)");
    Secrets secrets = new Secrets();
    Tokens tokens = new Tokens(new Environment(Map.of(Tokens.VARIABLE, "t:read-only"), secrets));
    try (JdbcHistory history = JdbcHistory.of("jdbc:sqlite:" + path("history.db"));
        Monitor monitor =
            Monitor.builder("a \"shop\"", JdbcSource.of(url))
                .history(history)
                .clock(Clock.fixed(Instant.ofEpochSecond(1_000), ZoneOffset.UTC))
                .listenerBackoff(Duration.ofHours(1), Duration.ofHours(1))
                .listener(
                    "down",
                    batch -> {
                      throw DeliveryException.retry("down");
                    })
                .listener(
                    "picky",
                    batch -> {
                      throw DeliveryException.refused("no");
                    })
                .build();
        ApiServer server = new ApiServer(new Monitors(List.of(monitor)), tokens, secrets)) {
      Client client = new Client(server.listen("127.0.0.1", 0), "t");
      new Client(client.port(), null).get("/metrics").isError(401, "unauthorized", "Bearer");
      monitor.refresh();
      h2("shop", "alter table orders drop a; create table b (x date); create table c (y uuid)");
      monitor.refresh();
      while (monitor.listenerHealth().values().stream().anyMatch(h -> h.failures() == 0)
          || monitor.listenerHealth().get("picky").setAside() == 0) {
        Thread.sleep(5);
      }

      Client.Answer answer = client.get("/metrics");
      assertThat(answer.header("Content-Type")).startsWith("text/plain").contains("0.0.4");
      assertThat(answer.response().body())
          .contains(
              "# TYPE schemadrift_scans_total counter\n",
              "schemadrift_healthy{" + OWN + "} 1.0\n",
              "schemadrift_scans_total{" + OWN + "} 2.0\n",
              "schemadrift_scan_duration_seconds_count{" + OWN + "} 2\n",
              "schemadrift_last_success_timestamp_seconds{" + OWN + "} 1000.0\n",
              "schemadrift_changes_total{impact=\"breaking\"," + OWN + "} 1.0\n",
              "schemadrift_changes_total{impact=\"safe\"," + OWN + "} 2.0\n",
              "_notification_failures_total{" + OWN + ",notification=\"down\"} 1.0\n",
              "_notification_backlog{" + OWN + ",notification=\"down\"} 3.0\n",
              "_notification_batches_set_aside{" + OWN + ",notification=\"picky\"} 1.0\n")
          .doesNotContain("duration_seconds_sum{" + OWN + "} 0.0\n");

      history.close();
      assertThatThrownBy(monitor::refresh).isInstanceOf(ScanException.class);
      assertThat(client.get("/metrics").response().body())
          .contains("_healthy{" + OWN + "} 0.0\n", "_scan_failures_total{" + OWN + "} 1.0\n")
          .doesNotContain("_backlog{");
    }
  }
}
