package io.schemadrift.monitor.store;

import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.monitor.Bench.facts;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Table;
import io.schemadrift.monitor.Bench;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.FeedPage;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.Summary;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FeedIndexTest {
  private static final FeedQuery ALL = FeedQuery.all();

  private final Bench bench = new Bench();
  private final AtomicReference<History> store = new AtomicReference<>(History.inMemory());
  private int entriesRead;

  /** A history that a test can swap for another, and that counts the entries which it gives. */
  private final History watched =
      (History)
          Proxy.newProxyInstance(
              History.class.getClassLoader(),
              new Class<?>[] {History.class},
              (proxy, method, arguments) -> {
                Object result = method.invoke(store.get(), arguments);
                entriesRead += result instanceof List<?> entries ? entries.size() : 0;
                return result;
              });

  @AfterEach
  void close() {
    bench.close();
  }

  private static List<String> tablesFound(Monitor monitor, String text) {
    return monitor.feed(ALL.search(text)).entries().stream()
        .map(FeedEntry::objectName)
        .distinct()
        .sorted()
        .toList();
  }

  @Test
  void aSearchTakesAPartOfANameOrAGlobInAnyLetterCase() {
    Monitor monitor = bench.has(table("keep", "id int")).baselined();
    bench.has(
        table("keep", "id int"),
        table("Customers", "a int"),
        table("crm.custom", "b date"),
        table("orders", "c text"));
    monitor.refresh();
    Map.of(
            " CUST ",
            List.of("Customers", "custom"),
            "app.*",
            List.of("Customers", "orders"),
            "crm",
            List.of("crm", "custom"),
            "*.custom",
            List.of("custom"),
            "ord?rs",
            List.of("orders"),
            "app.ord",
            List.of("orders"),
            "shop.db.app.orders",
            List.of("orders"),
            monitor.asset("orders").id().toString(),
            List.of("orders"))
        .forEach((text, names) -> assertThat(tablesFound(monitor, text)).as(text).isEqualTo(names));
    for (String text : List.of("shop", "s*", "*.", "\"", "%", "[a-z]", "_")) {
      assertThat(tablesFound(monitor, text)).as(text).isSubsetOf("crm");
    }
  }

  @Test
  void aRenamedTableIsFoundByItsNewNameAndCountedOnce() {
    Monitor monitor = bench.has(table("client", "id int").identity("1")).baselined();
    bench.has(table("client", "id int", "email text").identity("1"));
    monitor.refresh();
    bench.has(table("customer", "id int", "email text").identity("1"));
    monitor.refresh();
    assertThat(monitor.feed(ALL.search("customer")).entries())
        .map(FeedEntry::changeType)
        .containsExactly(ChangeType.TABLE_RENAMED, ChangeType.COLUMN_ADDED);
    assertThat(facts(monitor.feed(ALL.search("client")).entries()))
        .containsExactly("column_added client.email");
    Summary figures = monitor.count(ALL.search("client")).summary();
    assertThat(figures.totalAssets()).isEqualTo(figures.assetsWithChanges()).isEqualTo(1);
  }

  private static Table.Builder randomTable(String name, Random random) {
    List<String> columns = new ArrayList<>(List.of("id int"));
    for (int i = 0; i < 5; i++) {
      if (random.nextInt(4) > 0) {
        columns.add("c" + i + (random.nextBoolean() ? " int" : " bigint"));
      }
    }
    return table(name, columns.toArray(String[]::new));
  }

  @Test
  void pagesAndCountsAgreeWithTheWholeFeedThroughScansPruningAndARestore() {
    Random random = new Random(21);
    Monitor monitor = bench.monitor(builder -> builder.history(watched));
    for (int step = 0; step < 60; step++) {
      bench.pass(Duration.ofHours(random.nextInt(20)));
      if (step == 40) {
        store.set(History.inMemory());
      }
      // After the restore, the feed outgrows the old one before anyone looks.
      for (int scan = 0; scan < (step == 40 ? 80 : 1); scan++) {
        bench
            .has(randomTable("orders", random), randomTable("items", random))
            .monitor(builder -> builder.history(watched))
            .refresh();
      }
      if (step % 7 == 6) {
        monitor.prune(bench.now.get().minus(Duration.ofHours(random.nextInt(150))));
      }

      Impact impact = List.of(Impact.SAFE, Impact.RISKY, Impact.BREAKING).get(random.nextInt(3));
      Instant since = bench.now.get().minus(Duration.ofHours(random.nextInt(200)));
      long before = monitor.lastSequence() + 2 - random.nextInt(12);
      FeedQuery query = ALL.impact(impact).search("ord").since(since).before(before);
      List<FeedEntry> expected =
          monitor.feed(ALL.limit(Integer.MAX_VALUE)).entries().stream()
              .filter(entry -> entry.impact() == impact && entry.objectName().equals("orders"))
              .filter(entry -> !entry.detectedAt().isBefore(since) && entry.sequence() < before)
              .toList();
      FeedPage page = monitor.feed(query.offset(1).limit(4));
      assertThat(page.entries()).isEqualTo(expected.stream().skip(1).limit(4).toList());
      assertThat(page.total()).isEqualTo(expected.size());
      Summary.Counts counts = monitor.count(query);
      assertThat(counts.summary().byChangeType())
          .isEqualTo(expected.stream().collect(groupingBy(FeedEntry::changeType, counting())));
      assertThat(counts.byDay(ZoneOffset.UTC))
          .isEqualTo(
              expected.stream()
                  .collect(
                      groupingBy(
                          entry -> LocalDate.ofInstant(entry.detectedAt(), ZoneOffset.UTC),
                          groupingBy(FeedEntry::impact, counting()))));
    }
  }

  @Test
  void onlyTheFirstCountReadsTheWholeFeed() {
    Monitor monitor =
        bench.has(table("wide", "id int")).baselined(builder -> builder.history(watched));
    List<String> columns = new ArrayList<>(List.of("id int"));
    IntStream.range(0, 5_100).forEach(i -> columns.add("c" + i + " int"));
    bench.has(table("wide", columns.toArray(String[]::new)));
    monitor.refresh();
    assertThat(monitor.count(ALL).byImpact()).isEqualTo(Map.of(Impact.SAFE, 5_100L));

    bench.has(table("wide", columns.stream().skip(1).toArray(String[]::new)));
    monitor.refresh();
    entriesRead = 0;
    assertThat(facts(monitor.feed(ALL.impact(Impact.BREAKING)).entries()))
        .containsExactly("column_removed wide.id");
    assertThat(entriesRead).isLessThan(5);
  }
}
