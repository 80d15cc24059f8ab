package io.schemadrift.monitor.scan;

import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.Bench;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.spi.StoredEntry;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.report.Model;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ConsumerJudgeTest extends MonitorStory {
  private final List<Snapshot> resolved = new ArrayList<>();
  private final List<String> heard = new CopyOnWriteArrayList<>();

  private Consumers mine(Snapshot baseline) {
    resolved.add(baseline);
    return Consumers.builder(baseline)
        .add(new Model("marts.totals", "totals.sql", "orders", "total"))
        .add(new Model("marts.revenue", null, "marts.totals", "total"))
        .reads("notes", "other", "note")
        .build();
  }

  private ChangeListener log(String who) {
    return batch -> heard.add(who + " " + Bench.facts(batch.entries()));
  }

  private List<String> documents() {
    return bench.history.entries("shop", EntryFilter.all(), 0, 10).stream()
        .map(StoredEntry::document)
        .toList();
  }

  @Test
  void anEntryKeepsItsConsumersAcrossARestart() {
    Monitor monitor =
        bench
            .has(orders("total int", "fax text"), other())
            .baselined(it -> it.consumers(this::mine));
    monitor.refresh();
    assertThat(resolved).isEmpty();

    bench.has(orders(), other());
    List<FeedEntry> entries = monitor.refresh().entries();

    assertThat(resolved)
        .singleElement()
        .matches(baseline -> baseline.table("orders").columns().size() == 3);
    assertThat(Bench.facts(entries))
        .containsExactly("column_removed orders.total", "column_removed orders.fax");
    assertThat(entries.get(0).consumers())
        .map(AffectedConsumer::toString)
        .containsExactly(
            "breaks marts.totals (totals.sql:4)", "breaks marts.revenue, via marts.totals");
    assertThat(entries)
        .map(FeedEntry::impactOnConsumers)
        .containsExactly(Impact.BREAKING, Impact.SAFE);
    assertThat(bench.monitor().feed().entries()).containsExactly(entries.get(1), entries.get(0));
    assertThat(documents().get(0)).startsWith("{\"format_version\":1,");
    assertThat(documents().get(1)).startsWith("{\"format_version\":2,");
  }

  @Test
  void withoutConsumersAnEntryIsStoredAsEverAndIsNotCalledHarmless() {
    Monitor monitor = bench.has(orders()).baselined();
    bench.has(orders("a int"));
    monitor.refresh();

    FeedEntry entry = bench.monitor(it -> it.consumers(this::mine)).feed().entries().get(0);

    assertThat(documents().get(0)).startsWith("{\"format_version\":1,").doesNotContain("consumers");
    assertThat(entry.consumersKnown()).isFalse();
    assertThat(entry.impactOnConsumers()).isEqualTo(Impact.RISKY);
  }

  @Test
  void aRefreshOfOneTableResolvesAgainstTheWholeBaseline() {
    Monitor monitor =
        bench.has(orders("total int"), other()).baselined(it -> it.consumers(this::mine));
    bench.has(orders(), other());

    assertThat(monitor.refresh(Refresh.of("orders")).entries().get(0).consumers()).hasSize(2);
    assertThat(bench.reads).containsExactly(Scope.table(TableName.of("app", "orders")));
    assertThat(resolved.get(0).tables()).hasSize(2);
  }

  @Test
  void aTableThatComesBackIsHeldToTheOneThatWasDropped() {
    Monitor monitor =
        bench.has(orders("total int"), other()).baselined(it -> it.consumers(this::mine));
    bench.has(other());
    assertThat(monitor.refresh().entries().get(0).impactOnConsumers()).isEqualTo(Impact.BREAKING);
    bench.has(orders(), other());

    List<FeedEntry> entries = monitor.refresh().entries();

    assertThat(Bench.facts(entries))
        .containsExactly("table_recreated orders", "column_removed orders.total");
    assertThat(entries.get(1).impactOnConsumers("marts.revenue")).isEqualTo(Impact.BREAKING);
  }

  @Test
  void aListenerGetsOnlyWhatAffectsItsConsumers() throws InterruptedException {
    Monitor monitor =
        bench
            .has(orders("total int", "fax text"), other())
            .baselined(
                it ->
                    it.consumers(this::mine)
                        .listenerOnlyAffecting("any", log("any"))
                        .listenerOnlyAffecting("marts", log("marts"), "MARTS.*")
                        .listenerOnlyAffecting("typo", log("typo"), "nots"));
    bench.has(orders("total int"), other());
    monitor.refresh();
    bench.has(orders("a date"), table("other", "b date"));

    RefreshResult result = monitor.refresh();

    assertThat(monitor.awaitDelivery(Duration.ofSeconds(30))).isTrue();
    assertThat(heard)
        .containsExactlyInAnyOrder(
            "any [column_removed orders.total, column_removed other.note]",
            "marts [column_removed orders.total]");
    assertThat(result.warnings())
        .map(Warning::message)
        .containsExactly(
            "typo waits for changes that affect nots, but no consumer has that name. Nearest: notes, marts.totals, marts.revenue");
  }

  @Test
  void whenTheConsumersCannotBeResolvedEveryChangeIsRecordedAndDelivered()
      throws InterruptedException {
    Monitor monitor =
        bench
            .has(orders())
            .baselined(
                it ->
                    it.consumers(
                            baseline -> {
                              throw new IllegalArgumentException("manifest.json is cut short");
                            })
                        .listenerOnlyAffecting("marts", log("marts"), "marts.*"));
    bench.has(orders("a int"));

    assertThat(monitor.refresh().warnings())
        .map(Warning::code)
        .containsExactly(Warning.CONSUMERS_UNKNOWN);

    FeedEntry stored = bench.monitor().feed().entries().get(0);
    assertThat(stored.consumersKnown()).isFalse();
    assertThat(stored.consumersError()).contains("manifest.json is cut short");
    assertThat(monitor.awaitDelivery(Duration.ofSeconds(30))).isTrue();
    assertThat(heard).containsExactly("marts [column_added orders.a]");
  }

  @Test
  void aListenerCannotAskForConsumersThatTheMonitorLacks() {
    assertThatThrownBy(() -> bench.monitor(it -> it.listenerOnlyAffecting("pager", log("pager"))))
        .hasMessageContainingAll("pager", "no consumers");
  }
}
