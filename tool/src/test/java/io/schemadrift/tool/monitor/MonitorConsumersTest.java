package io.schemadrift.tool.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorConsumersTest extends InProcessTool {
  private static final String HEAD =
      """
      connection: SHOP
      schemata: {enabled: true}
      objects: {"public.*": {metadata: true}}
      """;
  private static final String CONSUMERS =
      """
      consumers:
        sql: revenue.sql
        using:
          - {name: "<!channel>", table: customers, columns: [email]}
          - {name: loader, table: orders, columns: [id], writes: true}
      """;

  private Receiver receiver;

  @BeforeEach
  void createTheShop() throws IOException {
    receiver = new Receiver();
    variables.put("HOOK", receiver.url());
    variables.put(
        "SHOP",
        h2(
            "shop",
            "create table orders (id int, total int); create table customers (id int, email text, fax int)"));
    write("revenue.sql", "select total\nfrom orders o join customers c on c.id = o.id");
  }

  @AfterEach
  void closeTheReceiver() {
    receiver.close();
  }

  private String baselined(String rest) throws IOException {
    String file = write("shop.yaml", HEAD + rest);
    run("schema", "refresh", "-c", file).exits(0);
    return file;
  }

  private String refreshAfter(String file, String ddl) {
    h2("shop", ddl);
    return run("schema", "refresh", "--wait", "-c", file).exits(1).out();
  }

  @Test
  void theHistoryKeepsTheConsumersAndEveryFormShowsThem() throws IOException {
    String file = baselined(CONSUMERS);

    assertThat(
            refreshAfter(
                file, "alter table customers drop fax; alter table orders add due date not null"))
        .contains("\n  BREAKING  loader   its insert lacks public.orders.due")
        .endsWith("1 other change touches nothing of yours\n");

    Files.delete(folder.resolve("revenue.sql"));
    assertThat(run("schema", "changes", "-c", file).exits(0).out().lines().map(String::strip))
        .hasSize(3)
        .contains("breaks loader");
    assertThat(run("schema", "changes", "-c", file, "--format=markdown").out())
        .contains("```mermaid", "| loader | **breaking** |");
    JsonNode entries = run("schema", "changes", "-c", file, "--format=json").json().get("data");
    assertThat(entries.at("/0/consumers/0/name").asText()).isEqualTo("loader");
    assertThat(entries.at("/0/consumers/0/impact").asText()).isEqualTo("breaking");
    assertThat(entries.at("/1/consumers")).hasToString("[]");
  }

  @Test
  void aNotificationCanAskForOnlyWhatAffectsAConsumer() throws Exception {
    String file =
        baselined(
            CONSUMERS
                + "on_schema_change: {webhook: HOOK, only_affecting: true, min_impact: breaking}");
    refreshAfter(file, "alter table customers drop fax");
    assertThat(receiver.taken).isEmpty();

    refreshAfter(file, "alter table customers add total int; alter table customers add born date");

    JsonNode event = receiver.next().body();
    assertThat(event.get("summary").asText()).endsWith("1 safe; breaks 1 consumer");
    JsonNode changes = event.get("changes");
    assertThat(changes.findValuesAsText("column_name")).containsExactly("total");
    assertThat(changes.at("/0/consumers/0/location").asText()).endsWith("revenue.sql:1");
  }

  @Test
  void slackNamesTheConsumersThatWereAskedFor() throws Exception {
    String file =
        baselined(CONSUMERS + "on_schema_change: {slack: HOOK, only_affecting: ['<*', lodaer]}");

    assertThat(
            refreshAfter(file, "alter table orders drop total; alter table customers drop email"))
        .contains("lodaer, but no consumer has that name");
    assertThat(receiver.next().body().get("text").asText())
        .endsWith("column email removed\n    breaks &lt;!channel&gt;")
        .doesNotContain("total");
  }

  @Test
  void aScanSaysWhichConsumersItDoesNotUnderstand() throws IOException {
    write("revenue.sql", "select total\nfrom ordrs");
    String file = baselined(CONSUMERS);

    assertThat(refreshAfter(file, "alter table orders drop total"))
        .containsOnlyOnce("revenue.sql:2")
        .contains("is not understood", "ordrs");
    h2("shop", "alter table orders add note text");
    run("schema", "refresh", "--fail-on", "breaking", "-c", file).exits(0);
  }

  @Test
  void aBrokenManifestHidesNoChange() throws Exception {
    write("manifest.json", "{");
    String file =
        baselined(
            "consumers: {dbt: manifest.json}\non_schema_change: {webhook: HOOK, only_affecting: true}");

    assertThat(refreshAfter(file, "alter table customers drop fax"))
        .contains("could not be resolved", "manifest.json")
        .doesNotContain("nothing of yours");

    JsonNode entry = receiver.next().body().at("/changes/0");
    assertThat(entry.get("consumers").isNull()).isTrue();
    assertThat(entry.get("consumers_error").asText()).contains("manifest.json");
    assertThat(run("schema", "changes", "-c", file).out()).contains("may break any consumer: ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          consumers: {sql: nowhere}                                | nowhere does not exist
          consumers: {queries: a}                                  | unknown key "queries"
          consumers: {views: false}                                | consumers has none
          consumers: {using: {table: orders}}                      | needs a value for "name"
          consumers: [a.sql]                                       | key: value
          on_schema_change: {webhook: HOOK, only_affecting: true}  | needs a "consumers" section
          """)
  void aMistakeHasItsLine(String line, String problem) throws IOException {
    run("schema", "refresh", "-c", write("shop.yaml", HEAD + line))
        .failsWith("shop.yaml, line 4", problem);
  }
}
