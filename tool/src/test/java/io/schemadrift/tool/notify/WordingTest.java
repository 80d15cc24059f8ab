package io.schemadrift.tool.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.Client;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest extends AlertStory {
  private static final String PRODUCTS =
      "create table products (id int, full_name text, price real, note blob)";

  private JsonNode onlyPost() {
    assertThat(receiver.posts).hasSize(1);
    return receiver.taken().get(0).body();
  }

  @Test
  void failedScansAreToldOnceToSlackAndToAWebhookThatAsks() throws IOException {
    monitor(
        """
        {slack: SLACK, owner: '<@U01>'}, {webhook: HOOK}, {webhook: HOOK, name: asks, on_failure: true},
          {slack: SLACK, name: quiet, on_failure: false}""",
        PRODUCTS);
    sql("drop table products");
    for (int scan = 0; scan < 4; scan++) {
      schema("refresh").exits(2);
      assertThat(receiver.posts).hasSize(scan < 2 ? 0 : 2);
    }
    deploy(PRODUCTS).exits(0);

    List<JsonNode> bodies = receiver.taken().stream().map(FakeSlack.Post::body).toList();
    List<JsonNode> slack = bodies.stream().filter(body -> body.has("text")).toList();
    assertThat(slack).hasSize(2);
    assertThat(slack.get(0).get("text").asText())
        .startsWith("Scans of shop are failing, so changes go unseen: 3 failed scans since 20")
        .endsWith("Owner: <@U01>");
    assertThat(slack.get(1).get("text").asText())
        .startsWith("Scans of shop have recovered, after 4 failed scans");
    List<JsonNode> events = bodies.stream().filter(body -> body.has("event")).toList();
    assertThat(events)
        .extracting(event -> event.get("event").asText())
        .containsExactly("scan_failed", "scan_recovered");
    assertThat(events.get(0).get("error").asText()).contains("table");
    assertThat(events.get(0).get("id")).isNotEqualTo(events.get(1).get("id"));
    assertThat(events.get(0).get("failure_id")).isEqualTo(events.get(1).get("failure_id"));
  }

  @Test
  void aGuessedRenameSaysThatItIsOne() throws IOException {
    monitor("{slack: SLACK}", PRODUCTS);
    deploy("alter table products rename full_name to fullname").exits(0);
    String guess = "column full_name renamed to fullname \\(a guess, \\d\\d% sure\\)";
    assertThat(onlyPost().get("text").asText()).containsPattern("shop: main.products: " + guess);
    assertThat(schema("changes").out()).containsPattern(guess);
    assertThat(
            schema("changes", "--format=json").json().at("/data/0/details/confidence").asDouble())
        .isStrictlyBetween(0.0, 1.0);
  }

  @Test
  void aRemovalComesWithWhatTheFilterLeftOutBesideIt() throws IOException {
    monitor("{slack: SLACK, min_impact: breaking}", PRODUCTS + "; create table tags (id int)");
    deploy(
            """
            alter table products drop price; alter table products add born date;
            alter table products add price_cents int; drop table tags;
            create table tags_v2 (a text, b text); create table other (c text)""")
        .exits(0);
    assertThat(onlyPost().get("text").asText())
        .containsPattern(
            "column price removed.*\n    in the same scan: column price_cents added: INT, column born")
        .endsWith("main.tags: table dropped\n    in the same scan: main.tags_v2: table created");
  }

  @Test
  void anOwnerIsMentionedAndLinkedWhileNamesStayText() throws IOException {
    monitor(
        "{slack: SLACK, owner: '<!subteam^S012AB> & <Ann>', page_url: 'https://drift.example/a/'}",
        PRODUCTS);
    deploy("alter table products add \"<@U01>\" int").exits(0);
    String id = schema("changes", "--format=json").json().at("/data/0/id").asText();
    assertThat(onlyPost().at("/blocks/0/text/type").asText()).isEqualTo("plain_text");
    assertThat(onlyPost().toString()).contains("&lt;@U01&gt;").doesNotContain("<@U01>");
    assertThat(onlyPost().at("/blocks/1/text/type").asText()).isEqualTo("mrkdwn");
    assertThat(onlyPost().at("/blocks/1/text/text").asText())
        .isEqualTo(
            "Owner: <!subteam^S012AB> &amp; &lt;Ann&gt;\n<https://drift.example/a/#change=%s|Open the change>",
            id);
  }

  @Test
  void aWebhookGetsItsOwnerAndALinkToEachChangeAndToTheWorst() throws IOException {
    variables.put("PAGE", "https://drift.example");
    monitor("{webhook: HOOK, owner: catalog team, page_url: PAGE}", PRODUCTS);
    deploy("create table a (b date); alter table products drop note").exits(0);
    JsonNode changes = onlyPost().get("changes");
    List<String> links =
        Client.each(changes, "id").stream()
            .map(id -> "https://drift.example/#change=" + id)
            .toList();
    assertThat(Client.each(changes, "link")).hasSize(2).isEqualTo(links);
    assertThat(changes.at("/1/change_type").asText()).isEqualTo("column_removed");
    assertThat(onlyPost().get("link").asText()).isEqualTo(links.get(1));
    assertThat(onlyPost().get("owner").asText()).isEqualTo("catalog team");
  }

  @Test
  void aNotificationGetsOnlyItsTablesInThePayloadOfTheFirstRelease() throws IOException {
    String ddl = PRODUCTS + "; create table users (id int); create table product_log (at date)";
    assertThat(
            monitor("{webhook: HOOK, tables: ['PRODUCT*', ordres], exclude_tables: '*_log'}", ddl)
                .err())
        .contains("asks for ordres, which matches no table")
        .doesNotContain("PRODUCT");
    deploy("alter table users add a int; alter table product_log add a int").exits(0);
    deploy("alter table products rename to goods; alter table users add b int").exits(0);
    assertThat(Client.each(onlyPost().get("changes"), "table")).containsExactly("goods");
    assertThat(onlyPost().fieldNames())
        .toIterable()
        .containsExactly(
            "format_version", "event", "id", "monitor", "detected_at", "summary", "changes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      tables: []                          | at least one glob
      tables: "!orders"                   | cannot be negated
      on_failure: sometimes               | must be true or false
      page_url: drift.example             | page_url of the notification slack
      page_url: "https://a:b@drift.example" | without a user
      """)
  void aBadSettingIsNamed(String setting, String message) throws IOException {
    variables.put("SHOP", database);
    sql(PRODUCTS);
    notifying("{slack: SLACK, " + setting + "}");
    schema("refresh").failsWith("shop.yaml", message);
  }
}
