package io.schemadrift.tool.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.Receiver;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorCommandsTest extends InProcessTool {
  private static final String TRACK_ALL =
      """
      schemata: {enabled: true}
      objects: {"*.*": {metadata: true}}
      """;

  private String config;

  private void monitor(String more) throws IOException {
    variables.put("SHOP", h2("shop", "create table orders (id int); create table items (sku int)"));
    config = write("shop.yaml", "connection: SHOP\n" + TRACK_ALL + more);
    assertThat(schema("refresh"))
        .isEqualTo(new Outcome(0, "", "Recorded the baseline of shop: 2 tables\n"));
  }

  private Outcome schema(String... arguments) {
    return run(
        Stream.of(List.of("schema"), List.of(arguments), List.of("--config", config))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  private List<String> columns(String... filters) {
    String[] arguments =
        Stream.concat(Stream.of("changes", "--format=json"), Arrays.stream(filters))
            .toArray(String[]::new);
    return Client.each(schema(arguments).exits(0).json().get("data"), "column_name");
  }

  @Test
  void recordsEachChangeOnceAndListsItWithoutTheDatabase() throws IOException {
    monitor("");
    h2("shop", "alter table orders add a int; create table load_tmp (x int)");
    assertThat(schema("refresh").exits(1).out()).contains("1 change", "column a added");
    assertThat(schema("refresh", "--wait").exits(0).out()).isEqualTo("No changes\n");
    schema("refresh", "orders", "--wait", "--since", "1h").exits(1);
    h2("shop", "alter table items alter sku bigint");
    schema("refresh", "public.orders").exits(0);
    schema("refresh", "--fail-on=breaking").exits(0);

    variables.clear();
    assertThat(columns()).containsExactly("sku", "a");
    assertThat(columns("--asset", "shop.shop.public.orders")).containsExactly("a");
    assertThat(columns("--type", "column_type_altered")).containsExactly("sku");
    assertThat(columns("--since", "9999-01-01")).isEmpty();
    assertThat(columns("--since", "0001-01-01", "--limit=1", "--offset=1")).containsExactly("a");
    assertThat(schema("changes", "--limit=1").out())
        .matches("\\S+Z  RISKY     shop.shop.public.items: column sku changed .*\n");
    assertThat(schema("summary").exits(0).out())
        .containsPattern("Assets +2\n")
        .containsPattern("column_added +1\n");
    assertThat(schema("summary", "--format=json").json().at("/data/changes_last_24h").asInt())
        .isEqualTo(2);
    schema("changes", "--asset", "order").failsWith("Nearest: shop.shop.public.orders");
    schema("changes", "--since", "yesterday").failsWith("ISO 8601");
    schema("refresh").failsWith("shop.yaml", "SHOP is not set");
  }

  @Test
  void anAlertNamesAChangedBodyAndNeverQuotesIt() throws Exception {
    try (Receiver slack = new Receiver();
        Receiver hook = new Receiver()) {
      variables.put("SLACK", slack.url());
      variables.put("HOOK", hook.url());
      monitor("on_schema_change: [{slack: SLACK}, {webhook: HOOK}]");
      h2("shop", "create alias f for 'java.lang.Integer.signum'");
      schema("refresh", "--wait").exits(1);
      slack.next();
      hook.next();
      h2("shop", "drop alias f; create alias f for 'java.lang.Integer.bitCount'");

      assertThat(schema("refresh", "--wait").exits(1).out())
          .contains("+ java.lang.Integer.bitCount");
      assertThat(slack.next().body().toString())
          .contains("function f(integer) changed: body")
          .doesNotContain("java.lang");
      assertThat(hook.next().body().toString())
          .contains("\"object_kind\":\"function\",\"object_name\":\"f\"")
          .doesNotContain("java.lang");
    }
  }

  @Test
  void aMonitorFileChoosesKindsAndNames() throws IOException {
    monitor("grants: true\nskip_objects: [Sequences]\ndiff: {compare_names: true}");
    h2(
        "shop",
        "create sequence s; create role r; grant select on orders to r; create index i on items (sku)");
    assertThat(schema("refresh").exits(1).out()).contains("2 changes", "grant to r given: select");
    h2("shop", "alter index i rename to j");
    assertThat(schema("refresh").exits(1).out()).contains("index i renamed to j");
  }

  @Test
  void flagsChooseKindsAndNames() {
    String one =
        h2(
            "one",
            "create table t (a int); create index i on t (a); create sequence s; create role r; grant select on t to r");
    String two = h2("two", "create table t (a int); create index j on t (a)");

    assertThat(run("diff", one, two).exits(1).out()).contains("1 change", "sequence s dropped");
    run("diff", one, two, "--skip-objects=sequence,trigger").exits(0);
    assertThat(run("diff", one, two, "--grants", "--compare-names").exits(1).out())
        .contains("3 changes");
    run("diff", one, two, "--skip-objects=triger").failsWith("Did you mean trigger?");
  }

  @Test
  void columnsOnlyLeavesKeysAndObjectsOut() throws IOException {
    monitor("columns_only: true");
    h2("shop", "create sequence s; create index i on items (sku)");
    schema("refresh").exits(0);
    h2("shop", "alter table items add note int");
    assertThat(schema("refresh").exits(1).out()).contains("1 change", "note");

    String keyed = h2("keyed", "create table t (a int primary key); create sequence s");
    String plain = h2("plain", "create table t (a int not null)");
    run("diff", keyed, plain).exits(1);
    run("diff", keyed, plain, "--columns-only").exits(0);
    run("diff", keyed, plain, "--columns-only", "--grants").failsWith("choose one");
  }

  @Test
  void readingCreatesNoHistory() throws IOException {
    config = write("new.yaml", "connection: SHOP\n" + TRACK_ALL);
    assertThat(schema("summary").exits(0).err()).contains("no history yet");
    assertThat(folder.toFile().list()).containsExactly("new.yaml");
  }

  @Test
  void saysWhenNothingIsTracked() throws IOException {
    config = write("off.yaml", "connection: SHOP\nobjects: {\"*.*\": {metadata: true}}");
    schema("refresh").failsWith("nothing is tracked", "enabled: true");
  }

  @Test
  void aMonitorOfNoTableProvesNothing() throws IOException {
    config =
        write(
            "typo.yaml",
            "connection: "
                + h2("shop", "create table t (a int)")
                + "\n"
                + TRACK_ALL.replace("*.*", "pubic.*"));
    assertThat(schema("refresh").exits(0).err()).contains("No table lies in the scope [pubic.*]");
    assertThat(schema("refresh").exits(2).err()).contains("Nothing was compared");
  }

  @Test
  void aListedTableThatIsNotThereOnlyWarnsAMonitorButStopsADiff() throws IOException {
    String shop = h2("shop", "create table t (a int)");
    String objects = TRACK_ALL.replace("\"*.*\"", "t: {metadata: true}, later");
    config = write("later.yaml", "connection: " + shop + "\n" + objects);
    assertThat(schema("refresh").exits(0).err()).contains("pattern later matches no table");
    assertThat(schema("refresh").exits(0).out()).contains("pattern later matches no table");
    assertThat(run("diff", shop, shop, "--include=t", "--include=later").exits(2).err())
        .contains("Cannot tell", "pattern later matches no table");
    assertThat(run("snapshot", shop, "--include=t", "--include=later").exits(0).err())
        .contains("pattern later matches no table");
  }

  @Test
  void pinnedDriftFailsUntilItIsAcceptedAndWaivedDriftNever() throws IOException {
    monitor("pinned: true\ndiff: {waivers: {table: items, reason: unused}}");
    h2("shop", "alter table items add a int");
    assertThat(schema("refresh").exits(0).out()).contains("WAIVED");
    h2("shop", "alter table orders add a int");
    schema("refresh").exits(1);
    assertThat(schema("refresh", "--format=json").exits(1).json().at("/data/result/outstanding"))
        .hasSize(2);
    schema("accept").exits(0);
    schema("refresh").exits(0);
  }

  @Test
  void acceptingListsWhatWasOutstandingAndWhatItsOwnScanFound() throws IOException {
    monitor("pinned: true");
    h2("shop", "alter table orders add a int");
    schema("refresh").exits(1);
    h2("shop", "alter table items add b int");

    Outcome accepted = schema("accept").exits(0);
    assertThat(accepted.err()).contains("column a added").doesNotContain("column b");
    assertThat(accepted.out()).contains("column b added").doesNotContain("column a ");
    assertThat(schema("accept").exits(0).err()).isEqualTo("Accepted the schema of shop\n");
  }

  @Test
  void aPinProtectsANewColumnOnceItIsAcceptedAndSinceDoesSoAtOnce() throws IOException {
    monitor("pinned: true");
    h2("shop", "alter table orders add a int");
    schema("refresh", "--fail-on=breaking").exits(0);
    h2("shop", "alter table orders drop column a");
    schema("refresh", "--fail-on=breaking").exits(1);
    schema("refresh", "--fail-on=breaking").exits(0);
    schema("refresh", "--fail-on=breaking", "--since=1h").exits(1);

    h2("shop", "alter table orders add a int");
    schema("accept").exits(0);
    h2("shop", "alter table orders drop column a");
    schema("refresh", "--fail-on=breaking").exits(1);
    schema("refresh", "--fail-on=breaking").exits(1);
  }

  @Test
  void oneMonitorsFailureLeavesTheOthersRecorded() throws IOException {
    monitor("history: both.db");
    Sql.run("jdbc:sqlite:" + path("crm.db"), "create table leads (id int)");
    String crm = write("crm.yaml", "connection: sqlite://crm.db\nhistory: both.db\n" + TRACK_ALL);
    schema("refresh", "-c", crm).exits(0);
    Files.delete(folder.resolve("crm.db"));
    h2("shop", "alter table orders add a int");

    Outcome outcome = schema("refresh", "-c", crm).exits(2);
    assertThat(outcome.out()).startsWith("shop: 1 change");
    assertThat(outcome.err()).contains("There is no database file");
    assertThat(folder.resolve("crm.db")).doesNotExist();
    assertThat(
            schema("summary", "-c", crm, "--format=json").json().at("/data/total_assets").asInt())
        .isEqualTo(3);
    schema("summary", "-c", config).failsWith("both name their monitor shop");
  }

  @Test
  void watchesASchemaFile() throws IOException {
    String schema =
        "{\"type\": \"record\", \"name\": \"Order\", \"fields\": [{\"name\": \"id\", \"type\": \"int\"}]}";
    write("orders.avsc", schema);
    config = write("file.yaml", "connection: orders.avsc\n" + TRACK_ALL);
    schema("refresh").exits(0);
    write("orders.avsc", schema.replace("int", "long"));
    assertThat(schema("refresh", "orders").exits(1).out()).contains("column id changed type");
  }

  @Test
  void aNotificationThatFailsIsSentByALaterCommand() throws Exception {
    try (Receiver receiver = new Receiver()) {
      variables.put("HOOK", receiver.url().replace("//", "//ann:p%40ss@"));
      monitor("on_schema_change: {webhook: HOOK, min_impact: risky}");
      receiver.failuresLeft.set(Integer.MAX_VALUE);
      h2("shop", "alter table orders add a int; alter table items alter sku bigint");
      assertThat(schema("refresh").exits(1).err())
          .contains("Not every notification")
          .doesNotContain("s3cret");

      receiver.failuresLeft.set(0);
      h2("shop", "alter table orders add b int");
      assertThat(schema("refresh", "--wait").exits(1).err()).isEmpty();
      Receiver.Post post = receiver.next();
      assertThat(post).isEqualTo(receiver.refused.get(0));
      assertThat(post.key()).isEqualTo(post.body().get("id").asText());
      assertThat(post.authorization()).isEqualTo("Basic YW5uOnBAc3M=");
      assertThat(Client.each(post.body().get("changes"), "column_name")).containsExactly("sku");
      schema("refresh", "--wait").exits(0);
      assertThat(receiver.taken).isEmpty();
    }
  }

  @Test
  void slackGetsNamesAsTextAndNoMoreThanItTakes() throws Exception {
    try (Receiver receiver = new Receiver()) {
      variables.put("SLACK", receiver.url());
      monitor("on_schema_change:\n  - slack: ${SLACK}");
      String many =
          IntStream.range(0, 100)
              .mapToObj(i -> "column_" + i + " int")
              .collect(Collectors.joining(", "));
      h2("shop", "alter table orders add (" + many + ", \"<!channel> & *b*\" int not null)");
      schema("refresh", "--wait").exits(1);

      JsonNode message = receiver.next().body();
      assertThat(message.get("mrkdwn").asBoolean(true)).isFalse();
      assertThat(message.at("/blocks/0/text/type").asText()).isEqualTo("plain_text");
      assertThat(message.get("text").asText())
          .isEqualTo(message.at("/blocks/0/text/text").asText())
          .contains("&lt;!channel&gt; &amp; *b*")
          .doesNotContain("<")
          .endsWith(" more")
          .hasSizeLessThan(3000);
    }
  }

  @Test
  void aBadFlagOfServeIsNamed() {
    for (String flag : List.of("--port", "--max-queued-refreshes")) {
      run("serve", "--config", "unread.yaml", flag + "=-1").failsWith(flag + " must");
    }
  }

  @Test
  void aBadWebhookAddressIsNotRepeated() throws IOException {
    config =
        write(
            "hook.yaml",
            "connection: a.json\n"
                + TRACK_ALL
                + "on_schema_change: {slack: 'htp://127.0.0.1/s3cret x'}");
    assertThat(schema("refresh", "--stack-trace").exits(2).err())
        .contains("http:// or https://")
        .doesNotContain("s3cret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ' , '                      | without a token
      s3cret                     | Entry 1
      a:admin,s3cret:root        | Entry 2
      admin:s3cret               | known scope
      :admin                     | lacks a token
      s3cret:admin,s3cret:admin  | repeats
      """)
  void servesOnlyWithWellFormedTokens(String tokens, String message) {
    variables.put("SCHEMADRIFT_TOKENS", tokens);
    Outcome outcome = run("serve", "--config", "unread.yaml");
    outcome.failsWith(message);
    assertThat(outcome.err()).doesNotContain("s3cret");
  }

  @Test
  void aRefreshAndItsNotificationsSpeakOfTheirAudience() throws Exception {
    try (Receiver slack = new Receiver();
        Receiver hook = new Receiver()) {
      variables.put("SLACK", slack.url());
      variables.put("HOOK", hook.url());
      monitor(
          "on_schema_change: [{slack: SLACK, audience: readers}, {webhook: HOOK, audience: readers}]");
      h2("shop", "alter table orders add a int not null");
      for (String report :
          List.of(
              schema("refresh", "--wait", "--audience=readers", "--fail-on=breaking")
                  .exits(0)
                  .out(),
              slack.next().body().get("text").asText(),
              hook.next().body().get("summary").asText())) {
        assertThat(report).contains("1 safe (for readers)").doesNotContainIgnoringCase("break");
      }
    }
  }
}
