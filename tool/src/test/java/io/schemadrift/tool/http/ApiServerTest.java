package io.schemadrift.tool.http;

import static io.schemadrift.tool.Client.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.Sql;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.feed.Monitors;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiServerTest {
  @TempDir Path folder;
  private final Map<String, String> urls = new HashMap<>();
  private final List<Monitor> monitors = new ArrayList<>();
  private final Secrets secrets = new Secrets();
  private volatile Runnable beforeScan = () -> {};
  private volatile InstantSource time = InstantSource.system();
  private JdbcHistory history;
  private ApiServer server;
  private Client reader;
  private Client writer;

  private void serve(int queue, String... names) {
    history = JdbcHistory.of("jdbc:sqlite:" + folder.resolve("history.db"));
    for (String name : names) {
      urls.put(name, "jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE");
      sql(name, "create table orders (id int); create table " + name + "_only (id int)");
      SnapshotSource source = JdbcSource.of(urls.get(name));
      Monitor monitor =
          Monitor.builder(
                  name,
                  scope -> {
                    beforeScan.run();
                    return source.snapshot(scope);
                  })
              .history(history)
              .maxQueuedRefreshes(queue)
              .clock(((InstantSource) () -> time.instant()).withZone(ZoneOffset.UTC))
              .build();
      monitor.refresh();
      monitors.add(monitor);
    }
    Tokens tokens =
        new Tokens(
            new Environment(
                Map.of(Tokens.VARIABLE, "reads:read-only, with:colon:read-write,boss:ADMIN,"),
                secrets));
    server = new ApiServer(new Monitors(monitors), tokens, secrets);
    int port = server.listen("127.0.0.1", 0);
    reader = new Client(port, "reads");
    writer = new Client(port, "with:colon");
  }

  private void sql(String name, String ddl) {
    Sql.run(urls.get(name), ddl);
  }

  @AfterEach
  void stop() {
    monitors.forEach(Monitor::close);
    server.close();
    history.close();
    urls.keySet().forEach(name -> sql(name, "shutdown"));
  }

  @Test
  void aRefreshShowsInTheFeedAndTheSummary() {
    serve(100, "shop");
    sql("shop", "alter table orders add note varchar(9)");
    JsonNode job = writer.post("shop.shop.public.orders/refresh?wait=true").ok().get("data");
    assertThat(job.get("status").asText()).isEqualTo("completed");
    assertThat(job.get("asset_id").asText()).isEqualTo("shop.shop.public.orders");
    assertThat(job.at("/result/changes_detected").booleanValue()).isTrue();
    assertThat(reader.get("jobs/" + job.get("job_id").asText()).ok().get("data")).isEqualTo(job);

    JsonNode page = reader.get("changes").ok();
    JsonNode entry = page.at("/data/0");
    assertThat(page.get("pagination"))
        .hasToString("{\"total\":1,\"limit\":50,\"offset\":0,\"has_more\":false}");
    assertThat(entry).isEqualTo(job.at("/result/changes/0"));
    assertThat(
            Stream.of(
                    "qualified_name",
                    "change_type",
                    "column_name",
                    "details/new_type",
                    "details/nullable",
                    "impact/readers")
                .map(field -> entry.at("/" + field).asText()))
        .containsExactly(
            "shop.shop.public.orders",
            "column_added",
            "note",
            "CHARACTER VARYING(9)",
            "true",
            "safe");
    assertThat(Instant.parse(entry.get("detected_at").asText())).isBeforeOrEqualTo(Instant.now());
    assertThat(entry.get("current_schema_hash").asText())
        .isEqualTo(monitors.get(0).asset("orders").table().fingerprint())
        .isNotEqualTo(entry.get("previous_schema_hash").asText());
    JsonNode detail = reader.get("changes/" + entry.get("id").asText()).ok().get("data");
    assertThat(each(detail.at("/table_before/columns"), "name")).containsExactly("id");
    assertThat(each(detail.at("/table_after/columns"), "name")).containsExactly("id", "note");
    assertThat(reader.get("summary").ok().get("data"))
        .hasToString(
            "{\"total_assets\":2,\"assets_with_changes\":1,\"changes_last_24h\":1,\"changes_last_7d\":1,\"by_change_type\":{\"column_added\":1}}");

    String byId = entry.get("asset_id").asText() + "/refresh";
    assertThat(
            writer
                .post(byId + "?wait=True")
                .ok()
                .at("/data/result/changes_detected")
                .asBoolean(true))
        .isFalse();
    assertThat(
            writer
                .post(byId + "?wait=true&since=2020-01-01T01:00:00+01:00")
                .ok()
                .at("/data/result/changes"))
        .hasSize(1);
    assertThat(
            writer
                .send("POST", byId, "{\"wait\": true, \"since\": \"2020-01-01\"}")
                .ok()
                .at("/data/result/changes"))
        .hasSize(1);
  }

  @Test
  void anAssetsNameMayHoldAnyCharacter() {
    serve(100, "shop");
    for (String name :
        List.of(
            "a.b",
            "a/b",
            "a b+c",
            "100%",
            "a%2Fb",
            "a\\b",
            "a;b?c#d",
            "é<表>",
            "x/refresh",
            "a//b",
            "a/../b")) {
      sql("shop", "create table \"" + name + "\" (id int)");
      String qualified = "shop.shop." + TableName.of("public", name);
      String encoded = URLEncoder.encode(qualified, UTF_8).replace("+", "%20");
      assertThat(writer.post(encoded + "/refresh?wait=true").ok().at("/data/asset_id").asText())
          .isEqualTo(qualified);
      assertThat(each(reader.get("changes?asset_id=" + encoded).ok().get("data"), "table"))
          .containsExactly(name);
    }
    assertThat(writer.post("public.a/b/refresh").ok().at("/data/asset_id").asText())
        .contains("a/b");
  }

  @Test
  void mergesSeveralMonitors() {
    serve(100, "shop", "crm");
    for (int i = 0; i < 7; i++) {
      Monitor monitor = monitors.get(i % 3 == 0 ? 1 : 0);
      sql(monitor.name(), "alter table orders add c" + i + " int");
      monitor.refresh();
    }
    List<String> columns = new ArrayList<>();
    for (int offset = 0; offset < 9; offset += 3) {
      JsonNode page = reader.get("changes?limit=3&offset=" + offset).ok();
      assertThat(page.at("/pagination/total").asInt()).isEqualTo(7);
      assertThat(page.at("/pagination/has_more").asBoolean()).isEqualTo(offset < 6);
      columns.addAll(each(page.get("data"), "column_name"));
    }
    assertThat(columns).containsExactly("c6", "c5", "c4", "c3", "c2", "c1", "c0");
    assertThat(reader.get("changes?offset=999999999").ok().get("data")).isEmpty();
    String fifth = reader.get("changes").ok().at("/data/1/detected_at").asText();
    assertThat(each(reader.get("changes?since=" + fifth).ok().get("data"), "column_name"))
        .containsExactly("c6", "c5");
    assertThat(reader.get("changes?change_type=column_added&until=" + fifth).ok().get("data"))
        .hasSize(5);
    assertThat(reader.get("changes?change_type=column_dropped").ok().get("data")).isEmpty();
    assertThat(
            each(
                reader.get("changes?asset_id=crm.crm.public.orders").ok().get("data"),
                "column_name"))
        .containsExactly("c6", "c3", "c0");
    assertThat(reader.get("summary").ok().get("data"))
        .hasToString(
            "{\"total_assets\":4,\"assets_with_changes\":2,\"changes_last_24h\":7,\"changes_last_7d\":7,\"by_change_type\":{\"column_added\":7}}");

    reader
        .get("changes?asset_id=orders")
        .isError(400, "bad_request", "shop.shop.public.orders, crm.crm.public.orders");
    reader.get("changes?asset_id=nothing").isError(404, "unknown_asset", "nothing");
    writer.post("crm_only/refresh?wait=true").ok();
    sql("crm", "create table fresh (id int)");
    assertThat(
            writer
                .post("crm.crm.public.fresh/refresh?wait=true")
                .ok()
                .at("/data/result/changes/0/change_type")
                .asText())
        .isEqualTo("table_created");
  }

  @Test
  void aPercentSignThatStartsNoEscapeIsText() throws Exception {
    serve(100, "shop");
    for (String name : List.of("100%", "5%x")) {
      // HttpClient refuses to send such a query, but curl does not.
      try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), reader.port())) {
        String request =
            "GET /api/v1/sdk/schema/changes?&limit=%s& HTTP/1.0\r\nAuthorization: Bearer %s\r\n\r\n";
        socket.getOutputStream().write(request.formatted(name, reader.token()).getBytes(UTF_8));
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .contains("limit: '" + name + "'");
      }
    }
  }

  @Test
  void refusesBadRequestsWithTheCause() {
    serve(100, "shop");
    Map.ofEntries(
            Map.entry("limit=0", "from 1 to 1000"),
            Map.entry("limit=1001", "from 1 to 1000"),
            Map.entry("limit=many", "limit: 'many'"),
            Map.entry("offset=-1", "offset: '-1'"),
            Map.entry("offset=99999999999999999999", "offset"),
            Map.entry("since=2026-02-30", "since: '2026-02-30'"),
            Map.entry("since=%2B999999999-01-01", "ISO 8601"),
            Map.entry("change_type=colum_added", "column_added?"),
            Map.entry("asset=orders", "Unknown parameter 'asset'"),
            Map.entry("asset_id=", "no value"),
            Map.entry("limit=1&limit=2", "twice"))
        .forEach(
            (query, cause) -> reader.get("changes?" + query).isError(400, "bad_request", cause));
    reader.get("summary?limit=1").isError(400, "bad_request", "takes none");
    writer.post("orders/refresh?wait=perhaps").isError(400, "bad_request", "wait");
    writer.send("POST", "orders/refresh", "wait=true").isError(400, "bad_request", "not JSON");
    writer.post("a%00b/refresh").isError(400, "bad_request", "malformed");
    writer
        .send("POST", "orders/refresh", " ".repeat(20_000))
        .isError(413, "too_large", "too large");
    reader.get("changes?asset_id=" + "x".repeat(20_000)).isError(414, "too_large", "too large");

    reader
        .get("changes?asset_id=order")
        .isError(404, "unknown_asset", "Nearest: shop.shop.public.orders");
    writer.post("public.nothing/refresh").isError(404, "unknown_asset", "public.nothing");
    writer.post(UUID.randomUUID() + "/refresh").isError(404, "unknown_asset", "no asset");
    reader.get("jobs/1").isError(404, "unknown_job", "no such job");
    reader.get("changes/1").isError(404, "unknown_change", "no entry");
    reader.get("nothing").isError(404, "not_found", "route");
    reader.get("/nothing").isError(404, "not_found", "route");
    assertThat(
            writer
                .get("orders/refresh")
                .isError(405, "method_not_allowed", "method")
                .header("Allow"))
        .isEqualTo("POST");
    assertThat(
            writer
                .send("DELETE", "changes", "")
                .isError(405, "method_not_allowed", "method")
                .header("Allow"))
        .isEqualTo("GET");
  }

  @Test
  void everyApiRouteNeedsATokenAndARefreshItsScope() {
    serve(100, "shop");
    for (String token : Arrays.asList(null, "wrong", "read", "reads:read-only", "READS")) {
      Client stranger = new Client(reader.port(), token);
      for (String route :
          List.of("summary", "summary/", "changes", "changes/1", "jobs/1", "monitors", "nothing")) {
        assertThat(
                stranger
                    .get(route)
                    .isError(401, "unauthorized", "token")
                    .header("WWW-Authenticate"))
            .isEqualTo("Bearer");
      }
      stranger.post("orders/refresh").isError(401, "unauthorized", "token");
    }
    reader.post("orders/refresh").isError(403, "forbidden", "read-write");
    new Client(reader.port(), "boss").post("orders/refresh?wait=true").ok();
  }

  @Test
  void thePageAndHealthNeedNoToken() {
    serve(100, "shop");
    Client stranger = new Client(reader.port(), null);
    assertThat(stranger.get("/health").ok()).hasToString("{\"status\":\"ok\"}");
    for (String path : List.of("/", "/page.js", "/page.css", "/icon.svg")) {
      Client.Answer answer = stranger.get(path);
      assertThat(answer.status()).isEqualTo(200);
      assertThat(answer.header("Content-Security-Policy"))
          .startsWith("default-src 'none'")
          .doesNotContain("unsafe");
    }
  }

  @Test
  void aFullQueueRefusesUntilItHasRoom() throws InterruptedException {
    serve(1, "shop");
    CountDownLatch scanning = new CountDownLatch(1);
    CompletableFuture<Void> released = new CompletableFuture<>();
    beforeScan =
        () -> {
          scanning.countDown();
          released.join();
        };
    String running = writer.post("orders/refresh").ok().at("/data/job_id").asText();
    scanning.await();
    Client.Answer queued = writer.post("orders/refresh");
    assertThat(queued.ok().at("/data/status").asText()).isEqualTo("queued");
    assertThat(reader.get("jobs/" + running).ok().at("/data/status").asText()).isEqualTo("running");
    assertThat(
            writer
                .post("orders/refresh")
                .isError(429, "too_many_refreshes", "queue")
                .header("Retry-After"))
        .isEqualTo("1");

    released.complete(null);
    monitors.get(0).job(queued.json().at("/data/job_id").asText()).orElseThrow().await();
    assertThat(reader.get(queued.header("Location")).ok().at("/data/status").asText())
        .isEqualTo("completed");
    writer.post("orders/refresh?wait=true").ok();
  }

  @Test
  void aFailedScanShowsInItsJobAndInHealth() {
    serve(100, "shop");
    secrets.add("hunter2");
    beforeScan =
        () -> {
          throw new SnapshotException("refused hunter2");
        };
    String job = writer.post("orders/refresh").ok().at("/data/job_id").asText();
    writer.post("orders/refresh?wait=true").isError(503, "scan_failed", "refused ***");
    assertThat(reader.get("jobs/" + job).ok().at("/data/error/code").asText())
        .isEqualTo("scan_failed");
    assertThat(reader.get("/health").status()).isEqualTo(503);
    assertThat(reader.get("monitors").ok().at("/data/0/scans/last_error").asText())
        .endsWith("refused ***");

    beforeScan = () -> {};
    writer.post("orders/refresh?wait=true").ok();
    reader.get("/health").ok();
    sql("shop", "drop all objects");
    writer.post("orders/refresh?wait=true").isError(409, "tables_vanished", "is gone");
    history.close();
    reader.get("summary").isError(503, "history_unavailable", "history");
  }

  @Test
  void hugeHeadersAndABugGetJsonErrorsThatShowNothingInside() {
    serve(100, "shop");
    new Client(reader.port(), "x".repeat(20_000))
        .get("summary")
        .isError(431, "too_large", "too large");
    time =
        () -> {
          throw new IllegalStateException("an inner detail");
        };
    Client.Answer answer =
        reader.get("summary").isError(500, "internal_error", "The server failed");
    assertThat(answer.response().body()).doesNotContain("inner detail");
  }

  @Test
  void aRefusalThatEndsTheConnectionSaysSo() {
    serve(100, "shop");
    for (int i = 0; i < 20; i++) {
      assertThat(writer.post("a%00b/refresh").header("Connection")).isEqualTo("close");
      assertThat(writer.send("POST", "orders/refresh", " ".repeat(20_000)).header("Connection"))
          .isEqualTo("close");
    }
  }

  @Test
  void aPortInUseIsNamed() {
    serve(100, "shop");
    Tokens tokens = new Tokens(new Environment(Map.of(Tokens.VARIABLE, "a:admin"), secrets));
    try (ApiServer second = new ApiServer(new Monitors(monitors), tokens, secrets)) {
      assertThatThrownBy(() -> second.listen("127.0.0.1", reader.port()))
          .hasMessageContainingAll("Cannot listen", "in use");
    }
  }

  @Test
  @Tag("slow")
  void thirtyTwoClientsGetNoServerErrorAndNoEntryTwice() throws Exception {
    serve(100, "shop", "crm");
    int rounds = 2;
    List<Callable<Void>> clients = new ArrayList<>();
    for (int i = 0; i < 32; i++) {
      String monitor = i % 2 == 0 ? "shop" : "crm";
      String prefix = "c" + i + "_";
      clients.add(
          () -> {
            for (int round = 0; round < rounds; round++) {
              synchronized (urls) {
                sql(monitor, "alter table orders add " + prefix + round + " int");
              }
              writer.post(monitor + "." + monitor + ".public.orders/refresh?wait=true").ok();
              assertThat(pageThrough()).doesNotHaveDuplicates().contains(prefix + round);
              reader.get("summary").ok();
            }
            return null;
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(clients.size());
    try {
      for (Future<Void> client : pool.invokeAll(clients)) {
        client.get();
      }
    } finally {
      pool.shutdown();
    }
    assertThat(pageThrough()).hasSize(32 * rounds).doesNotHaveDuplicates();
  }

  /** Pages as a plain client does, by offset alone, and keeps each id once. */
  private List<String> pageThrough() {
    Map<String, String> columnsById = new LinkedHashMap<>();
    JsonNode page;
    int offset = 0;
    do {
      page = reader.get("changes?limit=25&offset=" + offset).ok();
      assertThat(each(page.get("data"), "id")).doesNotHaveDuplicates();
      page.get("data")
          .forEach(
              entry ->
                  columnsById.put(entry.get("id").asText(), entry.get("column_name").asText()));
      offset += 25;
    } while (page.at("/pagination/has_more").asBoolean());
    return List.copyOf(columnsById.values());
  }
}
