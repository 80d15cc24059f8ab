package io.schemadrift.tool.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.PackagedTool;
import io.schemadrift.tool.Receiver;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PostgresIT extends PackagedTool {
  private static final String FILE =
      """
      connection: MY_POSTGRES      # an environment variable holding a URL
      schemata:
        enabled: true
        exclude: ["*.tmp_*"]
      objects:
        "public.*":
          metadata: true
      on_schema_change:
        - webhook: HOOK
      """;

  private final String name = "tool_" + UUID.randomUUID().toString().replace("-", "");
  private String server;

  @BeforeEach
  void createADatabase() throws IOException {
    server = serverUrl("SCHEMADRIFT_POSTGRESQL_URL");
    Sql.run(server, "create database " + name);
    variables.put("MY_POSTGRES", slingUrl("postgres", server, name) + "?sslmode=disable");
    Files.writeString(folder.resolve("shop.yaml"), FILE);
  }

  @AfterEach
  void dropIt() {
    if (server != null) {
      Sql.run(server, "drop database " + name + " with (force)");
    }
  }

  private void sql(String ddl) {
    Sql.run(withDatabase(server, name), ddl);
  }

  @Test
  void allEightOfSlingsEventsReachTheFeedAndTheWebhookOnce() throws Exception {
    try (Receiver receiver = new Receiver()) {
      variables.put("HOOK", receiver.url());
      sql(
          "create table orders (id int, note text, total int); create table old (day date); create table daily (n int)");
      assertThat(run("schema", "refresh", "-c", "shop.yaml"))
          .isEqualTo(new Outcome(0, "", "Recorded the baseline of shop: 3 tables\n"));

      sql(
          """
          alter table orders drop note, add paid boolean, alter total type bigint;
          drop table old; create table fresh (code uuid); drop table daily; create table daily (n int);
          create table tmp_load (x int); create schema untracked; create table untracked.t (x int)""");
      receiver.failuresLeft.set(2);
      Outcome drift = run("schema", "refresh", "--wait", "-c", "shop.yaml").exits(1);
      assertThat(drift.out()).startsWith("6 changes");
      assertThat(drift.err().lines())
          .hasSize(2)
          .allMatch(
              line ->
                  line.startsWith("warning: ")
                      && line.contains("status 500")
                      && !line.contains("s3cret"));
      Receiver.Post first = receiver.next();
      assertThat(receiver.refused).containsExactly(first, first);
      assertThat(Client.each(first.body().get("changes"), "change_type"))
          .containsExactlyInAnyOrder(
              "table_created",
              "table_dropped",
              "table_recreated",
              "column_added",
              "column_removed",
              "column_type_changed");

      receiver.failuresLeft.set(Integer.MAX_VALUE);
      sql("drop schema public cascade");
      run("schema", "refresh", "-c", "shop.yaml").failsWith("schemadrift schema accept");
      run("schema", "accept", "-c", "shop.yaml").exits(0);
      sql("create schema public; create table orders (id int)");
      Running killed = start("serve", "--port", "0", "-c", "shop.yaml");
      JsonNode feed = killed.client().get("changes").ok();
      killed.process().destroyForcibly().waitFor();

      receiver.failuresLeft.set(0);
      Running restarted = start("serve", "--port", "0", "-c", "shop.yaml");
      Client client = restarted.client();
      assertThat(client.get("/page/feed.js").status()).as("the page in the jar").isEqualTo(200);
      assertThat(
              client
                  .post("shop." + name + ".public.orders/refresh?wait=true")
                  .ok()
                  .at("/data/result/changes"))
          .isEmpty();
      assertThat(client.get("changes").ok()).isEqualTo(feed);
      assertThat(Client.each(feed.get("data"), "change_type"))
          .contains("schema_added", "schema_dropped");
      assertThat(
              Stream.of(first, receiver.next(), receiver.next())
                  .flatMap(post -> Client.each(post.body().get("changes"), "id").stream()))
          .containsExactlyInAnyOrderElementsOf(Client.each(feed.get("data"), "id"));
      assertThat(restarted.terminate())
          .isEqualTo(
              new Outcome(
                  0,
                  "",
                  "Watching 1 table of shop\nServing on http://127.0.0.1:"
                      + client.port()
                      + "\nStopped\n"));
      assertThat(receiver.taken).isEmpty();
      assertThat(run("schema", "changes", "--format=json", "-c", "shop.yaml").exits(0).json())
          .isEqualTo(feed);
    }
  }

  @Test
  void aRefusedPasswordIsNotPrinted() throws Exception {
    String url = variables.get("MY_POSTGRES").replaceFirst(":[^:@]*@", ":hunter%402@");
    assertThat(run("snapshot", url, "--stack-trace").exits(2).err())
        .contains("Check the user and the password", "    at ")
        .doesNotContain("hunter");
  }
}
