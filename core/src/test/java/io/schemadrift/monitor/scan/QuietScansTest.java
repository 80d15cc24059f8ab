package io.schemadrift.monitor.scan;

import static io.schemadrift.monitor.Bench.facts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.monitor.ScanException;
import io.schemadrift.monitor.TablesVanishedException;
import io.schemadrift.source.SnapshotException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class QuietScansTest extends MonitorStory {
  /** A monitor that has come to trust the token. */
  private Monitor quiet(UnaryOperator<Monitor.Builder> options) {
    Monitor monitor = bench.has(orders()).hasToken("1").baselined(options);
    monitor.refresh();
    bench.reads.clear();
    return monitor;
  }

  private Monitor quiet() {
    return quiet(builder -> builder);
  }

  @Test
  void nothingIsReadUntilTheTokenChanges() {
    Monitor monitor = quiet();
    bench.pass(Duration.ofSeconds(5));
    RefreshResult result = monitor.refresh();
    assertThat(result.changesDetected()).isFalse();
    assertThat(result.comparedNothing()).isFalse();
    assertThat(monitor.health().lastSuccess()).contains(bench.now.get());
    assertThat(bench.reads).isEmpty();

    bench.has(orders("a int")).hasToken("2");
    assertThat(monitor.refresh().entries()).hasSize(1);
    assertThat(monitor.refresh().entries()).isEmpty();
    assertThat(monitor.refresh().entries()).isEmpty();
    assertThat(bench.reads).hasSize(2);
  }

  @Test
  void aChangeJustAfterAReadIsFoundByTheNextScan() {
    Monitor monitor = quiet();
    bench.hasToken("2").afterNextRead(() -> bench.has(orders("a int")).hasToken("3"));
    assertThat(monitor.refresh().entries()).isEmpty();
    assertThat(monitor.refresh().entries()).hasSize(1);
  }

  @Test
  void whatLivedOnlyDuringOneReadIsSeenToGo() {
    Monitor monitor = quiet();
    bench.has(orders("a int")).hasToken("2").afterNextRead(() -> bench.has(orders()));
    assertThat(monitor.refresh().entries()).hasSize(1);
    assertThat(facts(monitor.refresh())).singleElement().asString().contains("removed");
  }

  @Test
  void aChangeThatTheTokenMissesIsFoundByTheNextFullRead() {
    Monitor monitor = quiet();
    bench.has(orders("a int")).pass(Duration.ofMinutes(14));
    assertThat(monitor.refresh().entries()).isEmpty();
    assertThat(monitor.dryRun().entries()).hasSize(1);
    bench.pass(Duration.ofMinutes(1));
    assertThat(monitor.refresh().entries()).hasSize(1);

    monitor.refresh();
    bench.has(orders()).pass(Duration.ofMinutes(-1));
    assertThat(monitor.refresh().entries()).as("after the clock was set back").hasSize(1);
  }

  @Test
  void acceptingAndARefreshOfOneAssetAlwaysRead() {
    Monitor monitor = quiet();
    bench.has(orders("a int"));
    assertThat(monitor.accept().entries()).hasSize(1);
    monitor.refresh();
    monitor.refresh();
    bench.has(orders());
    assertThat(monitor.refresh(Refresh.of("orders")).entries()).hasSize(1);
  }

  @Test
  void theTokenCanBeTurnedOff() {
    quiet(builder -> builder.fullReadEvery(Duration.ZERO)).refresh();
    assertThat(bench.reads).hasSize(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bench.monitor(builder -> builder.fullReadEvery(Duration.ofSeconds(-1))));
  }

  @Test
  void theTokenCountsOnlyForTheStateThatItCameWith() {
    Monitor monitor = quiet();
    bench.has(orders("a int")).monitor().refresh();
    bench.has(orders());
    assertThat(facts(monitor.refresh())).singleElement().asString().contains("removed");
  }

  /** As when the history's database fails over to a replica that lags. */
  @Test
  void aChangeWhoseCommitTheHistoryLostIsRecordedAgain() {
    AtomicBoolean losing = new AtomicBoolean();
    History history =
        (History)
            Proxy.newProxyInstance(
                History.class.getClassLoader(),
                new Class<?>[] {History.class},
                (proxy, method, arguments) ->
                    method.getName().equals("commit") && losing.getAndSet(false)
                        ? true
                        : method.invoke(bench.history, arguments));
    Monitor monitor = quiet(builder -> builder.history(history));
    bench.has(orders("a int")).hasToken("2");
    losing.set(true);
    assertThat(monitor.refresh().entries()).hasSize(1);

    assertThat(monitor.refresh().entries()).hasSize(1);
    assertThat(monitor.refresh().entries()).isEmpty();
  }

  @Test
  void aRefusedSnapshotFailsEveryScan() {
    Monitor monitor = quiet();
    bench.has().pass(Duration.ofHours(1));
    assertThatThrownBy(monitor::refresh).isInstanceOf(TablesVanishedException.class);
    assertThatThrownBy(monitor::refresh).isInstanceOf(TablesVanishedException.class);
  }

  @Test
  void pinnedDriftStaysInAQuietScanUntilItIsAccepted() {
    Monitor monitor = quiet(builder -> builder.pinned(true));
    bench.has(orders("a int")).hasToken("2");
    for (int scan = 0; scan < 4; scan++) {
      assertThat(monitor.refresh().outstanding().changes()).hasSize(1);
    }
    assertThat(bench.reads).hasSize(2);
    bench.monitor(builder -> builder.pinned(true)).accept();
    assertThat(monitor.refresh().changesDetected()).isFalse();
  }

  @Test
  void lastingWarningsStayAndThoseOfOneScanDoNot() {
    Warning lasting = Warning.of(Warning.METADATA_WITHHELD, "no keys");
    Snapshot whole = bench.has(orders()).snapshot();
    bench.has(whole.toBuilder().warning(lasting).build()).hasToken("1").baselined();
    Monitor monitor = bench.monitor(builder -> builder.scope(Scope.include("*.typo")));
    RefreshResult narrowing = monitor.refresh();
    RefreshResult read = monitor.refresh();

    RefreshResult quiet = monitor.refresh();

    assertThat(bench.reads).hasSize(2);
    assertThat(quiet.warnings())
        .contains(lasting)
        .isEqualTo(read.warnings())
        .isNotEqualTo(narrowing.warnings());
    assertThat(quiet.comparedNothing()).isTrue();
  }

  @Test
  void aTokenThatFailsFailsTheScan() {
    Monitor monitor = quiet();
    bench.givesToken(
        () -> {
          throw new SnapshotException("down");
        });
    assertThatThrownBy(monitor::refresh)
        .isInstanceOf(ScanException.class)
        .hasMessageContaining("down");
  }

  @Test
  void aSourceWithoutATokenIsAlwaysReadAndSeldomAsked() {
    AtomicInteger asked = new AtomicInteger();
    bench.givesToken(
        () -> {
          asked.incrementAndGet();
          return Optional.empty();
        });
    Monitor monitor = bench.has(orders()).baselined();
    assertThat(asked).hasValue(0);
    monitor.refresh();
    monitor.refresh();
    bench.has(orders("a int"));
    assertThat(monitor.refresh().entries()).hasSize(1);
    assertThat(asked).hasValue(1);
    bench.pass(Duration.ofMinutes(15));
    monitor.refresh();
    assertThat(asked).hasValue(2);
  }
}
