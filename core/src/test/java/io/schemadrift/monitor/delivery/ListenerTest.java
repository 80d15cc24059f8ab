package io.schemadrift.monitor.delivery;

import static io.schemadrift.monitor.Bench.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.Health;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ListenerTest extends MonitorStory {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration MOMENT = Duration.ofMillis(2);
  private static final ChangeListener BROKEN =
      batch -> {
        throw new IOException("the webhook is down");
      };

  private final List<List<String>> received = new CopyOnWriteArrayList<>();
  private final ChangeListener recorder =
      batch ->
          received.add(batch.entries().stream().map(e -> e.columnName().orElseThrow()).toList());

  /** Two scans: one finds the columns a and b, and the next finds c. */
  private void drift(Monitor monitor) {
    bench.has(orders("a int", "b int"));
    monitor.refresh();
    bench.has(orders("a int", "b int", "c int"));
    monitor.refresh();
  }

  private void assertDriftWasReceived(Monitor monitor) throws InterruptedException {
    assertThat(monitor.awaitDelivery(PATIENCE)).isTrue();
    assertThat(received).containsExactly(List.of("a", "b"), List.of("c"));
  }

  @Test
  void eachScansChangesComeTogetherInOrderAndNotAgainAfterARestart() throws Exception {
    Monitor monitor = bench.has(orders()).baselined(b -> b.listener("hook", recorder));
    drift(monitor);
    assertDriftWasReceived(monitor);
    monitor.close();
    assertDriftWasReceived(bench.monitor(b -> b.listener("hook", recorder)));
  }

  @Test
  void whatWasNotDeliveredIsAfterARestartEvenWhileScansFail() throws Exception {
    Monitor first = bench.has(orders()).baselined(b -> b.listener("hook", BROKEN));
    drift(first);
    assertThat(first.awaitDelivery(MOMENT)).isFalse();
    first.close();
    bench.fails("down");
    Monitor second = bench.monitor(b -> b.listener("hook", recorder)).start(Duration.ofHours(1));
    eventually(() -> received.size() == 2);
    assertDriftWasReceived(second);
  }

  @Test
  void aListenerGetsWhatAProcessWithoutItRecorded() throws Exception {
    Monitor listening = bench.has(orders()).baselined(b -> b.listener("hook", recorder));
    drift(bench.monitor());
    listening.refresh();
    eventually(() -> received.size() == 2);
    assertDriftWasReceived(listening);
  }

  @Test
  void aNewListenerStartsAtTheEndOfTheFeed() throws Exception {
    drift(bench.has(orders()).baselined());
    bench.has(orders("a int", "b int"));
    Monitor monitor = bench.monitor(b -> b.listener("hook", recorder));
    monitor.refresh();
    assertThat(monitor.awaitDelivery(PATIENCE)).isTrue();
    assertThat(received).containsExactly(List.of("c"));
  }

  @Test
  void oneThatThrowsIsGivenTheSameBatchAgainAndNothingLaterBeforeIt() throws Exception {
    List<String> tries = new CopyOnWriteArrayList<>();
    ChangeListener flaky =
        batch -> {
          tries.add(batch.id());
          if (tries.size() <= 3) {
            throw new AssertionError("not yet");
          }
          recorder.onChanges(batch);
        };
    Monitor monitor =
        bench
            .has(orders())
            .baselined(b -> b.listener("hook", flaky).listenerBackoff(MOMENT, MOMENT));
    drift(monitor);
    assertDriftWasReceived(monitor);
    assertThat(Set.copyOf(tries.subList(0, 4))).hasSize(1).doesNotContain(tries.get(4));
    Health health = monitor.listenerHealth().get("hook");
    assertThat(health.isHealthy()).isTrue();
    assertThat(health.lastError().orElseThrow()).contains("not yet");
  }

  @Test
  void thePauseDoublesUpToItsLimitAndScansDoNotCutItShort() throws Exception {
    Retries retries = new Retries(PATIENCE, Duration.ofSeconds(1), Duration.ofSeconds(5));
    assertThat(LongStream.of(1, 2, 3, 4, 10_000).map(n -> retries.pauseNanos(n) / 1_000_000_000))
        .containsExactly(1L, 2L, 4L, 5L, 5L);

    Duration hour = Duration.ofHours(1);
    Monitor monitor =
        bench.has(orders()).baselined(b -> b.listener("hook", BROKEN).listenerBackoff(hour, hour));
    drift(monitor);
    eventually(() -> !monitor.listenerHealth().get("hook").isHealthy());
    monitor.refresh();
    assertThat(monitor.awaitDelivery(Duration.ofMillis(50))).isFalse();
    assertThat(monitor.listenerHealth().get("hook").consecutiveFailures()).isEqualTo(1);
  }

  @Test
  void oneThatHangsOrThrowsHoldsUpNeitherScansNorTheOthersNorClosing() throws Exception {
    Semaphore never = new Semaphore(0);
    Monitor monitor =
        bench
            .has(orders())
            .baselined(
                b ->
                    b.listener("hung", batch -> never.acquireUninterruptibly())
                        .listenerTimeout(Duration.ofHours(1))
                        .listener("broken", BROKEN)
                        .listener("fine", recorder));
    drift(monitor);
    eventually(() -> bench.history.cursors("shop").get("fine") == 3 && never.hasQueuedThreads());
    monitor.close();
    never.release();
    assertThat(bench.history.cursors("shop"))
        .isEqualTo(Map.of("hung", 0L, "broken", 0L, "fine", 3L));
  }

  @Test
  void callsThatIgnoreTheirTimeoutAreRetriedOnABoundedNumberOfThreads() throws Exception {
    Semaphore gate = new Semaphore(0);
    Monitor monitor =
        bench
            .has(orders())
            .baselined(
                b ->
                    b.listener("hung", batch -> gate.acquireUninterruptibly())
                        .listenerTimeout(Duration.ofMillis(20))
                        .listenerBackoff(MOMENT, MOMENT));
    drift(monitor);
    eventually(() -> monitor.listenerHealth().get("hung").consecutiveFailures() > 20);
    assertThat(gate.getQueueLength()).isBetween(2, 8);
    gate.release(1_000);
    assertThat(monitor.awaitDelivery(PATIENCE)).isTrue();
  }

  @Test
  void pruningKeepsWhatAListenerHasYetToGetUntilThatIsForgotten() throws Exception {
    Monitor first =
        bench.has(orders()).baselined(b -> b.listener("hook", BROKEN).listener("old", BROKEN));
    drift(first);
    assertThatIllegalArgumentException().isThrownBy(() -> first.forgetListener("old"));
    first.close();
    Monitor second = bench.monitor(b -> b.listener("hook", recorder));
    assertThat(second.prune(Instant.MAX)).isZero();
    assertDriftWasReceived(second);
    assertThat(second.prune(Instant.MAX)).isZero();
    second.forgetListener("old");
    assertThat(second.prune(Instant.MAX)).isEqualTo(3);
  }

  @Test
  void aCursorThatPruningOvertookResumesAtTheOldestScanLeft() throws Exception {
    drift(bench.has(orders()).baselined());
    bench.history.prune("shop", 2);
    bench.history.addCursor("shop", "hook", 0);
    assertThat(bench.monitor(b -> b.listener("hook", recorder)).awaitDelivery(PATIENCE)).isTrue();
    assertThat(received).containsExactly(List.of("c"));
  }
}
