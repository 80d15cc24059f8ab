package io.schemadrift.monitor.delivery;

import static io.schemadrift.monitor.Bench.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.Health;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import io.schemadrift.monitor.state.RefusedRange;
import io.schemadrift.monitor.store.RefusalStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each column's name is one letter, so that a batch reads as a word. */
class RefusalTest extends MonitorStory {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration MOMENT = Duration.ofMillis(2);

  private final List<String> taken = new CopyOnWriteArrayList<>();
  private final List<String> ids = new CopyOnWriteArrayList<>();
  private final List<String> failedIds = new CopyOnWriteArrayList<>();
  private volatile int largest = Integer.MAX_VALUE;
  private volatile String refuses = "?";
  private volatile String failsAt = "?";
  private Monitor monitor;

  private static String word(List<FeedEntry> entries) {
    return entries.stream().map(e -> e.columnName().orElseThrow()).collect(Collectors.joining());
  }

  private void receive(ChangeBatch batch) throws DeliveryException {
    String word = word(batch.entries());
    if (word.length() > largest) {
      throw DeliveryException.tooLarge("too long");
    }
    if (word.contains(failsAt)) {
      failedIds.add(batch.id());
      throw DeliveryException.retry("down");
    }
    if (word.contains(refuses)) {
      throw DeliveryException.refused("no " + refuses);
    }
    ids.add(batch.id());
    taken.add(word);
  }

  @BeforeEach
  void start() {
    bench.has(orders());
    monitor = bench.monitor(b -> b.listener("hook", this::receive).listenerBackoff(MOMENT, MOMENT));
    monitor.refresh();
  }

  private void restart() {
    monitor.close();
    monitor = bench.monitor(b -> b.listener("hook", this::receive));
  }

  private void scan(String columns) {
    bench.has(orders(columns.chars().mapToObj(c -> (char) c + " int").toArray(String[]::new)));
    monitor.refresh();
  }

  private void assertTaken(String... words) throws InterruptedException {
    assertThat(monitor.awaitDelivery(PATIENCE)).isTrue();
    assertThat(taken).containsExactly(words);
  }

  private Health health() {
    return monitor.listenerHealth().get("hook");
  }

  @Test
  void aSplitScanResumesAfterARestartWithTheSamePartsAndIds() throws Exception {
    largest = 2;
    failsAt = "e";
    scan("z");
    scan("zabcdefg");
    eventually(() -> failedIds.size() > 1);
    assertThat(taken).containsExactly("z", "a", "bc");
    assertThat(monitor.prune(Instant.MAX)).as("a scan that is partly delivered stays").isOne();

    restart();
    failsAt = "?";
    assertTaken("z", "a", "bc", "de", "fg");
    assertThat(ids).doesNotHaveDuplicates();
    assertThat(failedIds).containsOnly(ids.get(3));
  }

  @Test
  void aRefusedBatchIsSetAsideAcrossRestartsUntilItIsResent() throws Exception {
    refuses = "b";
    scan("ab");
    scan("abc");
    assertTaken("c");
    assertThat(health()).hasToString("1 set aside: no b");

    restart();
    assertTaken("c");
    assertThat(health().isHealthy()).isFalse();
    assertThat(health().setAside()).isOne();
    assertThat(health().lastError()).hasValue("no b");
    assertThat(monitor.prune(Instant.MAX)).isZero();
    ChangeBatch.Refusal refusal = monitor.setAside().get(0);
    assertThat(word(refusal.entries())).isEqualTo("ab");

    refuses = "a";
    monitor.resend(refusal);
    assertTaken("c");
    assertThat(monitor.setAside()).extracting(ChangeBatch.Refusal::reason).containsExactly("no a");

    refuses = "?";
    monitor.resend(refusal);
    assertTaken("c", "ab");
    assertThat(ids.get(1)).isEqualTo(refusal.id());
    assertThat(health().isHealthy()).isTrue();
    monitor.resend(refusal);
    assertTaken("c", "ab");
    assertThat(monitor.prune(Instant.MAX)).isEqualTo(3);
  }

  @Test
  void aResentBatchMayBeSplitAndOnlyItsRefusedPartStays() throws Exception {
    refuses = "c";
    scan("abcdefgh");
    assertTaken();
    largest = 2;
    failsAt = "g";
    monitor.resend(monitor.setAside().get(0));
    eventually(() -> !failedIds.isEmpty());

    restart();
    failsAt = "?";
    assertTaken("ab", "ef", "gh");
    assertThat(monitor.setAside()).extracting(one -> word(one.entries())).containsExactly("cd");
    assertThat(health().setAside()).isOne();
    assertThat(monitor.prune(Instant.MAX)).isZero();
  }

  @Test
  void oneEntryThatIsTooLargeIsSetAsideUntilItIsDiscardedOrItsListenerForgotten() throws Exception {
    largest = 0;
    scan("ab");
    assertTaken();
    monitor.discard(monitor.setAside().get(0));
    assertThat(health().setAside()).isOne();
    monitor.close();
    bench.monitor().forgetListener("hook");
    assertThat(monitor.setAside()).isEmpty();
  }

  @Test
  void aCrashAfterSettingABatchAsideDoesNotOfferItAgain() throws Exception {
    monitor.close();
    monitor = bench.monitor();
    scan("a");
    scan("ab");
    String id = monitor.feed().entries().get(1).scanId();
    RefusedRange stored = new RefusedRange("hook", id, 0, 1, Instant.EPOCH, "no", false);
    RefusedRange ofAnotherFeed = new RefusedRange("hook", "old", 1, 2, Instant.EPOCH, "no", true);
    new RefusalStore("shop", bench.history).replace(List.of(), List.of(stored, ofAnotherFeed));
    restart();
    assertTaken("b");
    assertThat(monitor.setAside()).extracting(ChangeBatch.Refusal::id).containsExactly(id);
  }

  @Test
  void aPauseThatTheListenerAsksForCountsIfItIsTheLongerOne() {
    Retries retries = new Retries(PATIENCE, Duration.ofNanos(10), Duration.ofNanos(20));
    assertThat(retries.pauseNanos(1, DeliveryException.retryAfter(Duration.ofNanos(99), "busy")))
        .isEqualTo(99);
    assertThat(retries.pauseNanos(1, DeliveryException.retryAfter(Duration.ofNanos(5), "busy")))
        .isEqualTo(10);
  }
}
