package io.schemadrift.monitor.scan;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.monitor.Bench.facts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.ColumnProfile;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.Asset;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.monitor.TablesVanishedException;
import io.schemadrift.monitor.spi.Commit;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class BaselineTest extends MonitorStory {
  @Test
  void theFirstScanReportsNothingAndEachLaterOneWhatChangedSince() {
    Monitor monitor = bench.has(orders()).monitor();
    RefreshResult first = monitor.refresh();
    assertThat(first.isBaseline()).isTrue();
    assertThat(first.comparedNothing()).isTrue();
    assertThat(first.changesDetected()).isFalse();
    assertThat(monitor.feed().total()).isZero();

    bench.has(orders("a int"));
    RefreshResult second = monitor.refresh();
    assertThat(facts(second)).containsExactly("column_added orders.a");
    assertThat(second.changesDetected()).isTrue();
    assertThat(second.comparedNothing()).isFalse();
    assertThat(facts(monitor.refresh())).isEmpty();

    bench.has(orders("a int", "b int"));
    assertThat(facts(bench.monitor().refresh())).containsExactly("column_added orders.b");
    assertThat(facts(monitor.refresh())).isEmpty();
    assertThat(monitor.feed().total()).isEqualTo(2);
  }

  @Test
  void aBaselineWarnsOfAScopeThatMissesItsTables() {
    bench.has(orders());
    assertThat(bench.monitor(b -> b.scope(Scope.include("ordrs"))).dryRun().warnings())
        .extracting(Warning::code)
        .containsExactly(Warning.NOTHING_COMPARED);
    assertThat(bench.monitor(b -> b.scope(Scope.include("orders", "peple"))).refresh().warnings())
        .extracting(Warning::code)
        .containsExactly(Warning.UNMATCHED_PATTERN);
  }

  @Test
  void aWiderScopeBaselinesAndANarrowerOneDropsNothing() {
    bench.has(orders(), table("crm.people", "id int"));
    Monitor narrow = bench.baselined(b -> b.scope(Scope.include("app.*")));
    Monitor wide = bench.monitor();
    assertThat(facts(wide.refresh())).isEmpty();
    UUID people = wide.asset("crm.people").id();

    RefreshResult narrowed = narrow.refresh();
    assertThat(facts(narrowed)).isEmpty();
    assertThat(narrowed.warnings()).extracting(Warning::code).contains(Warning.SCOPE_NARROWED);
    assertThat(narrow.refresh().warnings()).isEmpty();
    assertThat(narrow.assets())
        .extracting(Asset::qualifiedName)
        .containsExactly("shop.db.app.orders");
    assertThat(narrow.asset("crm.people").status()).isEqualTo(Asset.Status.OUT_OF_SCOPE);
    assertThat(narrow.refresh(Refresh.of("crm.people")).comparedNothing()).isTrue();

    bench.has(orders(), table("crm.people", "id int", "age int"), table("fresh", "day date"));
    assertThat(facts(wide.refresh())).containsExactly("table_created fresh");
    assertThat(wide.asset("crm.people").id()).isEqualTo(people);
    bench.has(orders(), table("crm.people", "id int"), table("fresh", "day date"));
    assertThat(facts(wide.refresh())).containsExactly("column_removed people.age");
  }

  @Test
  void aScopeThatMovesElsewhereIsNoLoss() {
    bench.has(orders(), other(), table("crm.people", "id int"));
    bench.baselined(b -> b.scope(Scope.include("app.*")));
    assertThat(facts(bench.monitor(b -> b.scope(Scope.include("crm.*"))).refresh())).isEmpty();
  }

  @Test
  void excludesReplaceTheDefaultAndAnEmptyListTurnsItOff() {
    bench.has(table("a_tmp", "x int"), table("b_old", "x int"));
    assertThat(watched(b -> b)).containsExactly("b_old");
    assertThat(watched(b -> b.scope(Scope.include("app.*")))).containsExactly("b_old");
    assertThat(watched(b -> b.excludes(List.of("*_old")))).containsExactly("a_tmp");
    assertThat(watched(b -> b.scope(Scope.all().exclude("*_old")))).containsExactly("a_tmp");
    assertThat(watched(b -> b.excludes(List.of()))).containsExactly("a_tmp", "b_old");
  }

  private List<String> watched(UnaryOperator<Monitor.Builder> options) {
    return bench.baselined(b -> options.apply(b).history(History.inMemory())).assets().stream()
        .map(asset -> asset.name().table())
        .toList();
  }

  @Test
  void aSourceThatIgnoresTheScopeIsHeldToIt() {
    try (Monitor monitor =
        Monitor.builder("m", scope -> database(orders(), table("a_tmp", "x int"))).build()) {
      monitor.refresh();
      assertThat(monitor.assets()).extracting(Asset::qualifiedName).containsExactly("m.app.orders");
    }
  }

  @Test
  void newIdentitiesAreTakenUpThoughNothingChanged() {
    bench.has(table("orders #1", "id int #1")).baselined();
    bench.has(snapshot(table("orders #7", "id int #3")).origin("restored").build());
    assertThat(facts(bench.monitor().refresh())).isEmpty();
    bench.has(snapshot(table("orders #8", "id int #1")).origin("restored").build());
    assertThat(facts(bench.monitor().refresh())).containsExactly("table_recreated orders");
  }

  @Test
  void everyTableVanishingFailsUntilItIsAccepted() {
    Monitor monitor = bench.has(orders(), other()).baselined();
    bench.has();
    assertThatThrownBy(monitor::refresh)
        .isInstanceOf(TablesVanishedException.class)
        .hasMessageContaining("2 tables");
    assertThatThrownBy(() -> monitor.refresh(Refresh.of("orders")))
        .isInstanceOf(TablesVanishedException.class);
    assertThat(monitor.health().consecutiveFailures()).isEqualTo(2);
    assertThat(monitor.feed().total()).isZero();

    assertThat(facts(monitor.accept()))
        .containsExactly("table_dropped orders", "table_dropped other");
    assertThat(facts(monitor.refresh())).isEmpty();
    assertThat(monitor.health().isHealthy()).isTrue();
  }

  @Test
  void tablesThatVanishAndReturnLeaveNoTrace() {
    Monitor monitor = bench.has(orders(), other()).baselined();
    bench.has(table("of_another_database", "day date", "amount numeric(9,2)"));
    assertThatThrownBy(monitor::refresh).isInstanceOf(TablesVanishedException.class);
    bench.has(orders(), other());
    assertThat(facts(monitor.refresh())).isEmpty();
  }

  @Test
  void aLoneTableMayGiveWayToAnotherButNotToNothing() {
    Monitor monitor = bench.has(table("a #1", "x int")).baselined();
    bench.has(table("b #2", "day date"));
    assertThat(facts(monitor.refresh())).containsExactly("table_dropped a", "table_created b");
    bench.has();
    assertThatThrownBy(monitor::refresh).isInstanceOf(TablesVanishedException.class);
  }

  @Test
  void aDryRunShowsWhatAScanWouldRecordAndStoresNothing() {
    Monitor monitor = bench.has(orders()).monitor(b -> b.listener("l", batch -> {}));
    assertThat(monitor.dryRun().isBaseline()).isTrue();
    assertThat(bench.history.version("shop")).isZero();
    assertThat(bench.history.cursors("shop")).isEmpty();
    monitor.refresh();
    long version = bench.history.version("shop");

    bench.has(orders("a int"));
    RefreshResult dry = monitor.dryRun();
    assertThat(facts(dry)).containsExactly("column_added orders.a");
    assertThat(dry.entries().get(0).tableAfter().orElseThrow().columns()).hasSize(2);
    assertThat(bench.history.version("shop")).isEqualTo(version);
    assertThat(facts(monitor.refresh())).isEqualTo(facts(dry));
  }

  @Test
  void scansThatFindNothingWriteNothingThoughProfilesMove() {
    AtomicLong rows = new AtomicLong();
    bench.gives(
        () ->
            database(
                orders()
                    .column(
                        column("a int")
                            .profile(ColumnProfile.builder(rows.addAndGet(100), 0).build())
                            .build())));
    Monitor monitor = bench.baselined(b -> b.pinned(true));
    long version = bench.history.version("shop");
    for (int scan = 0; scan < 20; scan++) {
      bench.pass(Duration.ofMinutes(1));
      assertThat(facts(monitor.refresh())).isEmpty();
      assertThat(facts(bench.monitor(b -> b.pinned(true)).refresh())).isEmpty();
    }
    assertThat(bench.history.version("shop")).isEqualTo(version);
  }

  @Test
  void aWaivedChangeIsRecordedButTripsNoGate() {
    Differ differ =
        Differ.builder().waive(ChangeSelector.of(ChangeType.COLUMN_ADDED), "planned").build();
    Monitor monitor = bench.has(orders()).baselined(b -> b.differ(differ).pinned(true));
    bench.has(orders("a int"));
    RefreshResult result = monitor.refresh();
    assertThat(facts(result)).containsExactly("column_added orders.a");
    assertThat(result.changesDetected()).isFalse();
    assertThat(monitor.feed().entries().get(0).change().waiver()).contains("planned");
  }

  @Test
  void onAConflictTheSnapshotIsDiscardedAndTakenAgain() {
    Monitor slow = bench.has(orders()).baselined();
    Monitor quick = bench.monitor();
    bench.has(orders("a int"));
    bench.afterNextRead(
        () -> {
          bench.has(orders("a int", "b int"));
          quick.refresh();
        });
    RefreshResult result = slow.refresh();
    assertThat(bench.reads).hasSize(3);
    assertThat(result.recorded()).isEmpty();
    assertThat(facts(result)).containsExactly("column_added orders.a", "column_added orders.b");
    assertThat(slow.feed().total()).isEqualTo(2);
  }

  @Test
  void ofTwoFirstScansOneIsTheBaseline() {
    Monitor slow = bench.has(orders()).monitor();
    Monitor quick = bench.monitor();
    bench.afterNextRead(quick::refresh);
    assertThat(slow.refresh().isBaseline()).isFalse();
    assertThat(slow.assets()).isEqualTo(quick.assets());
  }

  @Test
  void aStateFromANewerReleaseOrADamagedOneIsRefusedAndLeftAlone() {
    bench.has(orders()).baselined();
    for (String[] example :
        new String[][] {
          {"{\"format_version\":2}", "format version 2"}, {"{\"format_ver", "cannot be read"}
        }) {
      long version = bench.history.version("shop");
      bench.history.commit(
          "shop", Commit.builder(version, version - 1).put("head", example[0]).build());
      assertThatThrownBy(bench.monitor()::refresh)
          .hasCauseInstanceOf(HistoryException.class)
          .hasMessageContaining(example[1]);
      assertThat(bench.history.version("shop")).isEqualTo(version - 1);
    }
  }

  @Test
  void theBuilderRefusesWhatCannotWork() {
    for (String name : List.of("", " ", "a\0b", "a\nb", "x".repeat(101))) {
      assertThatIllegalArgumentException().isThrownBy(() -> Monitor.builder(name, bench));
    }
    Monitor.Builder builder = Monitor.builder("größe 1.0", bench).listener("l", batch -> {});
    assertThatIllegalArgumentException().isThrownBy(() -> builder.listener("l", batch -> {}));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.maxQueuedRefreshes(0));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.listenerTimeout(Duration.ZERO));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.listenerBackoff(Duration.ofSeconds(2), Duration.ofSeconds(1)));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.build().start(Duration.ZERO));
  }
}
