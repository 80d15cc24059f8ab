package io.schemadrift.monitor.outage;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.monitor.Bench.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.schemadrift.monitor.Bench;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.ScanException;
import io.schemadrift.monitor.ScanFailure;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanAlertsTest extends MonitorStory {
  private static final Duration LONG = Duration.ofSeconds(30);

  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final List<ScanFailure> failures = new CopyOnWriteArrayList<>();
  private final AtomicInteger refusals = new AtomicInteger();
  private volatile Runnable beforeHistoryCall = () -> {};

  private final History history =
      (History)
          Proxy.newProxyInstance(
              History.class.getClassLoader(),
              new Class<?>[] {History.class},
              (proxy, method, arguments) -> {
                beforeHistoryCall.run();
                return method.invoke(bench.history, arguments);
              });

  /** Refuses every batch, so each test also shows that alerts do not wait behind one. */
  private final ChangeListener pager =
      new ChangeListener() {
        @Override
        public void onChanges(ChangeBatch batch) throws IOException {
          throw new IOException("no batches");
        }

        @Override
        public void onScanFailed(ScanFailure failure) throws IOException {
          hear("failed", failure);
        }

        @Override
        public void onScanRecovered(ScanFailure failure) throws IOException {
          hear("recovered", failure);
        }
      };

  private void hear(String what, ScanFailure failure) throws IOException {
    if (refusals.getAndDecrement() > 0) {
      throw new IOException("busy");
    }
    failures.add(failure);
    heard.add(what + " " + failure.failures());
  }

  private Monitor monitor(UnaryOperator<Monitor.Builder> more) {
    Duration pause = Duration.ofMillis(5);
    return bench.monitor(
        b -> more.apply(b.history(history).listener("pager", pager).listenerBackoff(pause, pause)));
  }

  private static void scan(Monitor monitor, int times) throws InterruptedException {
    for (int i = 0; i < times; i++) {
      assertThat(catchThrowable(monitor::refresh))
          .matches(thrown -> thrown == null || thrown instanceof ScanException);
      assertThat(monitor.awaitScanAlerts(LONG)).isTrue();
    }
  }

  private void scanFromCron(int times, Path file) throws InterruptedException {
    for (int i = 0; i < times; i++) {
      try (Monitor process = monitor(b -> b.outageFile(file))) {
        scan(process, 1);
      }
    }
  }

  private void cutHistory() {
    beforeHistoryCall =
        () -> {
          throw new HistoryException("the history is down");
        };
  }

  @Test
  void threeFailuresInARowAreToldOnceAndSoIsTheRecovery() throws Exception {
    Monitor monitor = monitor(b -> b);
    bench.has(orders());
    scan(monitor, 1);
    bench.fails("a blip");
    scan(monitor, 2);
    bench.has(orders("a int"));
    scan(monitor, 1);
    assertThat(heard).isEmpty();

    bench.pass(Duration.ofMinutes(1));
    bench.has();
    scan(monitor, 5);
    assertThat(heard).containsExactly("failed 3");
    ScanFailure failure = failures.get(0);
    assertThat(failure.monitor()).isEqualTo("shop");
    assertThat(failure.message()).contains("that shop watches is gone");
    assertThat(failure.lastSuccess()).contains(Bench.START);
    assertThat(failure.since()).isEqualTo(bench.now.get());

    bench.has(orders("a int"));
    scan(monitor, 2);
    bench.fails("again");
    scan(monitor, 3);
    assertThat(heard).containsExactly("failed 3", "recovered 5", "failed 3");
    assertThat(failures.get(1).id()).isEqualTo(failure.id()).isNotEqualTo(failures.get(2).id());
    assertThat(monitor.health().successes()).isEqualTo(4);
    assertThat(monitor.health().failures()).isEqualTo(10);
  }

  @Test
  void aProcessForEachScanTellsOnceToo(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("outages.json");
    bench.fails("down");
    scanFromCron(5, file);
    assertThat(file).doesNotExist();
    bench.has(orders());
    scanFromCron(2, file);
    assertThat(heard).containsExactly("failed 3", "recovered 5");
  }

  @Test
  void soItDoesWhenTheHistoryIsWhatFails(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("state/outages.json");
    bench.has(orders());
    cutHistory();
    scanFromCron(5, file);
    assertThat(failures).singleElement().asString().endsWith("the history is down");

    beforeHistoryCall = () -> {};
    scanFromCron(2, file);
    assertThat(heard).containsExactly("failed 3", "recovered 5");
    assertThat(file).doesNotExist();
  }

  @Test
  void aDamagedFileStopsNoAlert(@TempDir Path folder) throws Exception {
    cutHistory();
    scanFromCron(3, Files.writeString(folder.resolve("outages.json"), "{\"outa"));
    assertThat(heard).containsExactly("failed 3");
  }

  @Test
  void anOutageThatSpreadsToTheHistoryStaysOne() throws Exception {
    Monitor monitor = monitor(b -> b);
    bench.fails("down");
    scan(monitor, 2);
    cutHistory();
    scan(monitor, 2);
    beforeHistoryCall = () -> {};
    scan(monitor, 1);
    bench.has(orders());
    scan(monitor(b -> b), 1);
    scan(monitor, 1);
    assertThat(heard).containsExactly("failed 3", "recovered 5");
  }

  @Test
  void anAlertThatIsRefusedShowsInHealthAndComesLaterInOrder() throws Exception {
    refusals.set(Integer.MAX_VALUE);
    bench.fails("down");
    try (Monitor first = monitor(b -> b.failuresBeforeAlert(1))) {
      assertThatThrownBy(first::refresh).isInstanceOf(ScanException.class);
      eventually(() -> first.listenerHealth().get("pager").consecutiveFailures() > 1);
      assertThat(first.awaitDelivery(Duration.ofMillis(1))).isFalse();
    }
    bench.has(orders());
    Monitor second = monitor(b -> b);
    second.refresh();
    refusals.set(2);
    assertThat(second.awaitDelivery(LONG)).isTrue();
    assertThat(heard).containsExactly("failed 1", "recovered 1");
    assertThat(second.listenerHealth().get("pager").isHealthy()).isTrue();
  }

  @Test
  void oneThatIsRefusedStandsWhileItIsTrueAndThenHoldsUpNoOther() throws Exception {
    ChangeListener picky =
        new ChangeListener() {
          @Override
          public void onChanges(ChangeBatch batch) {}

          @Override
          public void onScanFailed(ScanFailure failure) throws DeliveryException {
            throw DeliveryException.refused("unknown event");
          }

          @Override
          public void onScanRecovered(ScanFailure failure) {
            heard.add("recovered");
          }
        };
    Duration pause = Duration.ofMillis(5);
    Monitor monitor =
        bench.fails("down").monitor(b -> b.listener("picky", picky).listenerBackoff(pause, pause));
    scan(monitor, 2);
    assertThatThrownBy(monitor::refresh).isInstanceOf(ScanException.class);
    eventually(() -> monitor.listenerHealth().get("picky").consecutiveFailures() > 1);
    assertThat(monitor.awaitScanAlerts(Duration.ZERO)).isFalse();

    bench.has(orders());
    scan(monitor, 1);
    assertThat(heard).containsExactly("recovered");
    assertThat(monitor.listenerHealth().get("picky").isHealthy()).isTrue();
    assertThat(monitor.listenerHealth().get("picky").lastError()).contains("unknown event");
  }

  @Test
  void refreshesOfOneTableDoNotHideThatFullScansFail() throws Exception {
    Monitor monitor = monitor(b -> b);
    bench.has(orders());
    scan(monitor, 1);
    for (int i = 0; i < 4; i++) {
      bench.fails("another table is locked");
      scan(monitor, 1);
      bench.has(orders());
      monitor.refresh(Refresh.of("orders"));
      try (Monitor fromCron = monitor(b -> b)) {
        fromCron.refresh(Refresh.of("orders"));
      }
      assertThat(monitor.health().consecutiveFailures()).isEqualTo(i + 1);
    }
    assertThat(heard).containsExactly("failed 3");
    scan(monitor, 1);
    assertThat(heard).containsExactly("failed 3", "recovered 4");
    assertThat(monitor.health().isHealthy()).isTrue();
  }

  @Test
  void theyDoEndTheirOwnFailures() throws Exception {
    Monitor monitor = monitor(b -> b.failuresBeforeAlert(1));
    bench.has(orders());
    scan(monitor, 1);
    bench.fails("down");
    assertThatThrownBy(() -> monitor.refresh(Refresh.of("orders")))
        .isInstanceOf(ScanException.class);
    assertThat(monitor.awaitScanAlerts(LONG)).isTrue();
    bench.has(orders());
    monitor.refresh(Refresh.of("orders"));
    assertThat(monitor.awaitScanAlerts(LONG)).isTrue();
    assertThat(heard).containsExactly("failed 1", "recovered 1");
    assertThat(monitor.health().isHealthy()).isTrue();
  }

  @Test
  void aScanThatHangsTurnsHealthBadAndIsTold() throws Exception {
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    bench.gives(() -> answer.join() ? database(orders()) : null);
    Monitor monitor = monitor(b -> b.failuresBeforeAlert(2)).start(Duration.ofHours(1));
    eventually(() -> !bench.reads.isEmpty());
    bench.pass(Duration.ofMinutes(4));
    assertThat(monitor.health().isHealthy()).isTrue();

    bench.pass(Duration.ofMinutes(2));
    assertThat(monitor.health().lastError())
        .contains("The scan of shop has not finished. It has been running since " + Bench.START);
    eventually(
        () -> {
          bench.pass(Duration.ofSeconds(10));
          return !heard.isEmpty();
        });
    answer.complete(true);
    eventually(() -> heard.size() == 2 && monitor.health().isHealthy());
    assertThat(heard.get(1)).startsWith("recovered");
  }

  @Test
  void soDoesAHistoryThatHangs() throws Exception {
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    beforeHistoryCall = answer::join;
    bench.has(orders());
    monitor(b -> b.failuresBeforeAlert(1)).start(Duration.ofMinutes(1));
    bench.pass(Duration.ofMinutes(7));
    eventually(() -> !heard.isEmpty());
    answer.complete(true);
    eventually(() -> heard.size() == 2);
  }

  @Test
  void aScheduleWhoseExecutorIsGoneTurnsHealthBad() throws Exception {
    ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
    Monitor monitor = bench.has(orders()).monitor(b -> b.executor(executor));
    monitor.start(Duration.ofHours(1));
    executor.submit(() -> true).get();
    executor.shutdown();
    bench.pass(Duration.ofMinutes(64));
    monitor.refresh(Refresh.of("orders"));
    assertThat(monitor.health().isHealthy()).isTrue();
    bench.pass(Duration.ofMinutes(2));
    assertThat(monitor.health().lastError().orElseThrow()).contains("has not begun");
  }

  @Test
  void theStoredFormStaysReadable() {
    String stored =
        """
        {"format_version":1,"outages":[{"id":"a","since":"2030-01-01T00:05:00Z","failures":4,\
        "message":"down","ended":true,"last_success":"2030-01-01T00:00:00Z",\
        "told":{"a":"nothing","b":"failure","c":"recovery"}},{"id":"b",\
        "since":"2030-01-02T00:00:00Z","failures":1,"message":"down","ended":false,\
        "partial":true,"told":{}}]}""";
    Ledger ledger = LedgerDocument.read(stored);
    assertThat(ledger.next("b").orElseThrow().step()).isEqualTo(Outage.Told.RECOVERY);
    assertThat(LedgerDocument.write(ledger)).isEqualTo(stored);
  }
}
