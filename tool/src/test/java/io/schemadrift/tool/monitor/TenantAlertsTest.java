package io.schemadrift.tool.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.monitor.Asset;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.sql.SqlConsumers;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Receiver;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TenantAlertsTest extends InProcessTool {
  private static final String CREATE =
      "create schema @; create table @.customers (id int, fax int)";
  private static final String MIGRATE = "alter table @.customers add phone int";

  private String tenants(IntStream numbers, String ddl) {
    return h2(
        "shop",
        numbers
            .mapToObj(n -> ddl.replace("@", "t%03d".formatted(n)))
            .collect(Collectors.joining(";")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneMigrationIsOneLineInSlackAndWholeInJson(boolean pinned) throws Exception {
    try (Receiver slack = new Receiver();
        Receiver hook = new Receiver()) {
      variables.put("SHOP", tenants(IntStream.rangeClosed(1, 200), CREATE));
      variables.put("SLACK", slack.url());
      variables.put("HOOK", hook.url());
      String config =
          write(
              "shop.yaml",
              """
              connection: SHOP
              schemata: {enabled: true}
              objects: {"*.*": {metadata: true}}
              on_schema_change: [{slack: SLACK}, {webhook: HOOK}]
              pinned: %s
              """
                  .formatted(pinned));
      run("schema", "refresh", "-c", config).exits(0);
      tenants(IntStream.rangeClosed(1, 200).filter(n -> n != 188), MIGRATE);

      assertThat(run("schema", "refresh", "--wait", "-c", config).exits(1).out())
          .contains("*.customers in 199 schemas", "not in t188")
          .containsOnlyOnce("phone");
      assertThat(slack.next().body().get("text").asText())
          .isEqualTo(
              """
              Schema change in shop: 199 changes in 199 tables: 199 safe
              SAFE shop: *.customers in 199 schemas (t001, t002, t003 and 196 more), not in t188: column phone added: INTEGER""");
      assertThat(slack.taken).isEmpty();
      assertThat(hook.next().body().get("changes")).hasSize(199);
    }
  }

  @Test
  void watchFoldsAScanThatAPageOfTheFeedListsWhole() {
    SnapshotSource source = SnapshotSource.open(tenants(IntStream.rangeClosed(1, 9), CREATE));
    try (Monitor monitor = Monitor.builder("shop", source).scope(Scope.all()).build()) {
      monitor.refresh();
      tenants(IntStream.rangeClosed(1, 4), MIGRATE);
      monitor.refresh();
      tenants(IntStream.rangeClosed(5, 8), MIGRATE);
      List<FeedEntry> entries = monitor.refresh().entries();

      assertThat(FeedLines.ofScan(entries, monitor.assets().stream().map(Asset::table).toList()))
          .hasLineCount(1)
          .endsWith(
              "  SAFE      shop: *.customers in 4 schemas (t005, t006, t007, t008), not in t009: column phone added: INTEGER\n");
      assertThat(FeedLines.of(entries)).hasLineCount(4);
    }
  }

  @Test
  void aFoldedLineNamesAFewOfEveryTenantsConsumers() {
    SnapshotSource source = SnapshotSource.open(tenants(IntStream.rangeClosed(1, 10), CREATE));
    Function<Snapshot, Consumers> queries =
        snapshot -> {
          SqlConsumers.Builder all = SqlConsumers.builder(snapshot);
          snapshot
              .tables()
              .forEach(t -> all.statement(t.name().schema(), "select fax from " + t.name()));
          return all.build();
        };
    try (Monitor monitor = Monitor.builder("shop", source).consumers(queries).build()) {
      monitor.refresh();
      tenants(IntStream.rangeClosed(1, 10), "alter table @.customers drop fax");
      assertThat(FeedLines.ofScan(monitor.refresh().entries(), List.of()))
          .containsOnlyOnce("fax removed")
          .contains("breaks t001", "breaks t008")
          .endsWith("  and 2 more\n");
    }
  }
}
