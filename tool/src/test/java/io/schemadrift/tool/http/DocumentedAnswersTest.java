package io.schemadrift.tool.http;

import static io.schemadrift.tool.JsonSample.assertShows;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.manual.Manual;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DocumentedAnswersTest {
  @RegisterExtension final Site site = new Site();

  private Client api;
  private String change;

  @BeforeEach
  void dropAColumn() {
    Clock clock = Clock.fixed(Instant.parse("2030-03-18T09:30:00Z"), ZoneOffset.UTC);
    site.watch(
        "shop", "create table orders (id int, note varchar(80))", monitor -> monitor.clock(clock));
    change = site.change("shop", "alter table orders drop note").get(0).id();
    site.serve();
    api = site.client();
  }

  private static void shows(String mark, JsonNode answer) {
    assertShows(Manual.block("reference/http-api.md", mark), answer);
  }

  @Test
  void summary() {
    shows("DocumentedAnswersTest#summary", api.get("summary").ok());
  }

  @Test
  void changes() {
    shows("DocumentedAnswersTest#changes", api.get("changes").ok());
  }

  @Test
  void theMarkedRowOfOneChange() {
    shows("DocumentedAnswersTest#row", api.get("changes/" + change).ok().at("/data/comparison/2"));
  }

  @Test
  void counts() {
    shows("DocumentedAnswersTest#counts", api.get("counts").ok());
  }

  @Test
  void aCompletedJob() {
    shows("DocumentedAnswersTest#job", api.post("orders/refresh?wait=true").ok());
  }

  @Test
  void monitors() {
    shows("DocumentedAnswersTest#monitors", api.get("monitors").ok());
  }

  @Test
  void anError() {
    shows("DocumentedAnswersTest#error", api.post("ordres/refresh").json());
  }
}
