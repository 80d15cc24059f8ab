package io.schemadrift.tool.http;

import static io.schemadrift.tool.Client.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.monitor.History;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.Sql;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FeedRoutesTest {
  private static final String ORDERS = "create table orders (id int, note int)";

  @RegisterExtension final Site site = new Site();

  private Client serve() {
    site.serve();
    return site.client();
  }

  @Test
  void aCursorGivesEachEntryOnceWhateverLandsMeanwhile() {
    List<String> names = List.of("shop", "crm", "größe");
    names.forEach(name -> site.watch(name, ORDERS));
    for (int i = 0; i < 9; i++) {
      site.change(i < 2 ? "größe" : names.get(i % 2), "alter table orders add c" + i + " int");
    }
    Client api = serve();
    int late = 0;
    for (String filter :
        List.of("", "&impact=safe", "&monitor=crm", "&asset_id=shop.shop.public.orders")) {
      for (int offset : List.of(0, 1)) {
        List<String> all = each(api.get("changes?limit=1000" + filter).ok().get("data"), "id");
        List<String> paged = new ArrayList<>(all.subList(0, offset));
        for (String from = "offset=" + offset; !from.equals("cursor="); ) {
          JsonNode page = api.get("changes?limit=4&" + from + filter).ok();
          assertThat(page.at("/pagination/total").asInt()).isEqualTo(all.size());
          assertThat(page.at("/pagination/offset").asInt()).isEqualTo(paged.size());
          paged.addAll(each(page.get("data"), "id"));
          from = "cursor=" + page.at("/pagination/next_cursor").asText();
          site.change(names.get(late % 3), "alter table orders add late" + late++ + " int");
        }
        assertThat(paged).as(filter).isEqualTo(all);
      }
    }
  }

  @Test
  void countsFollowTheFiltersAndTheTimeZone() {
    Clock evening = Clock.fixed(Instant.parse("2030-01-01T23:30:00Z"), ZoneOffset.UTC);
    for (String name : List.of("shop", "crm")) {
      site.watch(name, ORDERS + "; create table items (id int)", monitor -> monitor.clock(evening));
      site.change(name, "alter table orders drop note; alter table items add sku int");
    }
    Client api = serve();
    assertThat(
            api.get("counts?search=ord&time_zone=+01:00")
                .ok()
                .get("data")
                .toString()
                .replace('"', '\''))
        .isEqualTo(
            "{'total_assets':2,'assets_with_changes':2,'changes_last_24h':2,'changes_last_7d':2,'by_change_type':{'column_removed':2},"
                + "'by_impact':{'safe':0,'risky':0,'breaking':2},'by_day':[{'date':'2030-01-02','safe':0,'risky':0,'breaking':2}]}");
    assertThat(
            api.get("counts?monitor=crm&impact=Safe,risky")
                .ok()
                .at("/data/by_day")
                .toString()
                .replace('"', '\''))
        .isEqualTo("[{'date':'2030-01-01','safe':1,'risky':0,'breaking':0}]");

    Map.of(
            "counts?time_zone=Mars", "time_zone: 'Mars' is no time zone",
            "counts?limit=1", "Unknown parameter 'limit'",
            "changes?impact=safe,", "impact: '' is not one of safe, risky, breaking",
            "changes?monitor=shopp", "monitor: 'shopp' is not one of shop, crm",
            "changes?cursor=%25", "cursor: it is not a page's next_cursor",
            "changes?cursor=e30", "cursor: it is not a page's next_cursor")
        .forEach((route, cause) -> api.get(route).isError(400, "bad_request", cause));
    String cursor = api.get("changes?limit=1").ok().at("/pagination/next_cursor").asText();
    api.get("changes?offset=1&cursor=" + cursor)
        .isError(400, "bad_request", "either offset or cursor");
  }

  @Test
  void aHistoryThatFailsCostsOnlyItsOwnMonitor() {
    String history = site.h2("history");
    site.watch(
        "crm", "create table leads (id int)", monitor -> monitor.history(site.history(history)));
    site.watch("shop", ORDERS);
    String lost = site.change("crm", "alter table leads add source int").get(0).id();
    String kept = site.change("shop", "alter table orders drop note").get(0).id();
    Sql.run(history, "shutdown");
    Client api = serve();
    for (String route : List.of("changes", "summary", "counts")) {
      assertThat(api.get(route).ok().get("unavailable_monitors")).hasToString("[\"crm\"]");
    }
    assertThat(each(api.get("changes?asset_id=orders").ok().get("data"), "id"))
        .containsExactly(kept);
    api.get("changes/" + kept).ok();
    api.post("orders/refresh?wait=true").ok();
    for (String route :
        List.of("changes/" + lost, "changes?monitor=crm", "changes?asset_id=leads")) {
      api.get(route).isError(503, "history_unavailable", "history");
    }
    JsonNode states = api.get("monitors").ok().get("data");
    assertThat(states.at("/0/history/error").asText()).contains("not found");
    assertThat(states.at("/1/history/healthy").booleanValue()).isTrue();
  }

  @Test
  @Tag("slow")
  void aHistoryThatHangsIsLeftOutAndNotAskedAgainUntilItAnswers() {
    History real = History.inMemory();
    AtomicBoolean hanging = new AtomicBoolean();
    AtomicInteger stuck = new AtomicInteger();
    CompletableFuture<Void> released = new CompletableFuture<>();
    History history =
        (History)
            Proxy.newProxyInstance(
                History.class.getClassLoader(),
                new Class<?>[] {History.class},
                (proxy, method, arguments) -> {
                  if (hanging.get()) {
                    stuck.incrementAndGet();
                    released.join();
                  }
                  return method.invoke(real, arguments);
                });
    site.watch("crm", ORDERS, monitor -> monitor.history(history));
    site.watch("shop", ORDERS);
    Client api = serve();
    hanging.set(true);
    assertThat(api.get("changes").ok().get("unavailable_monitors")).hasToString("[\"crm\"]");
    int calls = stuck.get();
    assertThat(api.get("monitors").ok().at("/data/0/history/error").asText())
        .contains("did not answer");
    assertThat(stuck).hasValue(calls);

    released.complete(null);
    Browser.eventually(
        () -> assertThat(api.get("changes").ok().has("unavailable_monitors")).isFalse());
  }

  @Test
  void onlyThePagesOwnFilesAreServed() {
    site.watch("shop", ORDERS);
    Client api = serve();
    assertThat(api.get("/page/feed.js").header("Content-Type")).startsWith("text/javascript");
    for (String path :
        List.of("/page/nothing.js", "/page/..%2FApiServer.class", "/page/..%2Fpage.js")) {
      api.get(path).isError(404, "not_found", "route");
    }
  }
}
