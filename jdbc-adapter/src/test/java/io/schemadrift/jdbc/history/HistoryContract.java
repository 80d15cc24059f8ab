package io.schemadrift.jdbc.history;

import static io.schemadrift.diff.ChangeType.COLUMN_ADDED;
import static io.schemadrift.diff.ChangeType.SCHEMA_ADDED;
import static io.schemadrift.diff.ChangeType.TABLE_DROPPED;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.spi.StoredEntry;
import io.schemadrift.monitor.spi.StoredState;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every {@link History} must do. */
@Timeout(120)
abstract class HistoryContract {
  static final Instant START = Instant.parse("2030-01-01T00:00:00.000001Z");
  static final EntryFilter ALL = EntryFilter.all();

  /** This test's history as another process would open it. It is empty at first. */
  abstract History open() throws SQLException;

  static StoredEntry entry(long sequence) {
    return StoredEntry.of(sequence, null, SCHEMA_ADDED, START, "entry " + sequence);
  }

  /** Runs the tasks at one moment, each on its own thread. */
  static <T> List<T> atOnce(List<Callable<T>> tasks) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    CyclicBarrier start = new CyclicBarrier(tasks.size());
    try {
      List<Future<T>> running = new ArrayList<>();
      for (Callable<T> task : tasks) {
        running.add(
            threads.submit(
                () -> {
                  start.await();
                  return task.call();
                }));
      }
      List<T> results = new ArrayList<>();
      for (Future<T> task : running) {
        results.add(task.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void anUnknownMonitorHasNothing() throws Exception {
    History history = open();
    for (int others = 0; others < 2; others++) {
      assertThat(history.version("m")).isEqualTo(StoredState.NO_VERSION);
      assertThat(history.state("m").version()).isEqualTo(StoredState.NO_VERSION);
      assertThat(history.state("m").documents()).isEmpty();
      assertThat(history.entries("m", ALL, 0, 10)).isEmpty();
      assertThat(history.count("m", ALL)).isEmpty();
      assertThat(history.attachment("m", 1)).isEmpty();
      assertThat(history.cursors("m")).isEmpty();
      assertThat(history.prune("m", Long.MAX_VALUE)).isZero();
      for (String other : List.of("M", "m ", "%", "größe'; --")) {
        history.addCursor(other, "l", 1);
        history.commit(
            other,
            Commit.builder(0, 1)
                .put("k", other.length() + "")
                .append(entry(1))
                .attach(1, "a")
                .build());
        assertThat(history.entries(other, ALL, 0, 10)).containsExactly(entry(1));
      }
    }
  }

  @Test
  void aCommitAppliesWhollyIfItsVersionIsExpectedAndOtherwiseNotAtAll() throws Exception {
    History history = open();
    assertThat(history.commit("m", Commit.builder(3, 4).put("early", "x").build())).isFalse();
    Commit first =
        Commit.builder(0, Long.MAX_VALUE).put("a", "1").put("b", "2").put("c", "").build();
    assertThat(history.commit("m", first)).isTrue();
    assertThat(history.commit("m", first)).isFalse();
    Commit stale = Commit.builder(9, 10).remove("a").append(entry(1)).attach(1, "lost").build();
    assertThat(history.commit("m", stale)).isFalse();
    assertThat(history.state("m").documents()).isEqualTo(first.documents());
    assertThat(history.entries("m", ALL, 0, 10)).isEmpty();
    assertThat(history.attachment("m", 1)).isEmpty();

    Commit.Builder second = Commit.builder(Long.MAX_VALUE, 5).put("a", "3").remove("b");
    assertThat(open().commit("m", second.append(entry(1)).attach(1, "kept").build())).isTrue();
    assertThat(history.version("m")).isEqualTo(5);
    assertThat(history.state("m").version()).isEqualTo(5);
    assertThat(history.state("m").documents()).isEqualTo(Map.of("a", "3", "c", ""));
    assertThat(history.attachment("m", 1)).contains("kept");
  }

  @Test
  void entriesAreListedAndCountedAsTheFilterSaysBeforeAndAfterPruning() throws Exception {
    History history = open();
    Random random = new Random(6);
    List<UUID> assets = List.of(new UUID(0, 1), new UUID(0, 2), new UUID(-1, -1));
    List<ChangeType> types = List.of(COLUMN_ADDED, TABLE_DROPPED, SCHEMA_ADDED);
    List<StoredEntry> kept = new ArrayList<>();
    long sequence = 0;
    for (int scan = 0; scan < 30; scan++) {
      Commit.Builder commit = Commit.builder(scan, scan + 1L);
      for (int i = random.nextInt(8); i > 0; i--) {
        ChangeType type = types.get(random.nextInt(3));
        UUID asset = type == SCHEMA_ADDED ? null : assets.get(random.nextInt(3));
        kept.add(0, StoredEntry.of(++sequence, asset, type, micros(scan / 2), "e" + sequence));
        commit.append(kept.get(0));
      }
      history.commit("m", commit.build());
      if (scan % 10 == 5) {
        long through = sequence - random.nextInt(2) * 7L;
        assertThat(history.prune("m", through))
            .isEqualTo(kept.stream().filter(entry -> entry.sequence() <= through).count());
        kept.removeIf(entry -> entry.sequence() <= through);
      }
      for (int query = 0; query < 5; query++) {
        EntryFilter filter = ALL;
        filter = random.nextInt(3) == 0 ? filter.withAsset(assets.get(random.nextInt(3))) : filter;
        filter = random.nextInt(3) == 0 ? filter.withType(types.get(random.nextInt(3))) : filter;
        filter =
            random.nextInt(3) == 0
                ? filter.withSince(micros(scan / 2 - random.nextInt(4) + 1))
                : filter;
        filter =
            random.nextInt(3) == 0
                ? filter.withUntil(micros(scan / 2 - random.nextInt(4) + 1))
                : filter;
        filter =
            random.nextInt(3) == 0 ? filter.withSequences(sequence - 15, sequence - 2) : filter;
        assertAnswers(history, filter, kept, random.nextInt(3), 1 + random.nextInt(9));
      }
    }
    assertAnswers(
        history, ALL.withSince(Instant.MIN).withUntil(Instant.MAX), kept, 0, Integer.MAX_VALUE);
    assertAnswers(history, ALL.withSince(Instant.MAX), kept, 0, 1);
    assertAnswers(history, ALL.withUntil(Instant.MIN), kept, 0, 1);
  }

  private static Instant micros(int later) {
    return START.plus(later, ChronoUnit.MICROS);
  }

  private static void assertAnswers(
      History history, EntryFilter filter, List<StoredEntry> newestFirst, int offset, int limit) {
    List<StoredEntry> matching = newestFirst.stream().filter(filter::matches).toList();
    assertThat(history.entries("m", filter, offset, limit))
        .isEqualTo(matching.stream().skip(offset).limit(limit).toList());
    assertThat(history.count("m", filter))
        .isEqualTo(
            matching.stream()
                .collect(Collectors.groupingBy(StoredEntry::type, Collectors.counting())));
  }

  @Test
  void pruningTakesTheAttachmentsOfItsEntriesAndNothingElse() throws Exception {
    History history = open();
    Commit.Builder commit =
        Commit.builder(0, 1).put("k", "v").attach(1, "old").attach(10_002, "new");
    LongStream.rangeClosed(1, 10_002).forEach(sequence -> commit.append(entry(sequence)));
    history.commit("m", commit.build());
    history.addCursor("m", "l", 10_001);
    assertThat(history.prune("m", 10_001)).isEqualTo(10_001);
    assertThat(history.entries("m", ALL, 0, 9)).containsExactly(entry(10_002));
    assertThat(history.attachment("m", 1)).isEmpty();
    assertThat(history.attachment("m", 10_002)).contains("new");
    assertThat(history.state("m").documents()).containsOnlyKeys("k");
    assertThat(history.version("m")).isEqualTo(1);
    assertThat(history.cursors("m")).containsOnlyKeys("l");
  }

  @Test
  void aCursorIsAddedOnceAndOnlyMovesForward() throws Exception {
    History history = open();
    history.advanceCursor("m", "never added", 3);
    history.addCursor("m", "hook", 2);
    history.addCursor("m", "hook", 9);
    history.addCursor("m", "Hook", 0);
    history.advanceCursor("m", "hook", 5);
    history.advanceCursor("m", "hook", 4);
    assertThat(open().cursors("m")).isEqualTo(Map.of("hook", 5L, "Hook", 0L));
    history.removeCursor("m", "Hook");
    assertThat(history.cursors("m")).containsOnlyKeys("hook");
    assertThat(history.version("m")).isEqualTo(StoredState.NO_VERSION);
  }

  @Test
  void ofThoseWhoStartAtOnceEachVersionHasOneWinnerAndNoReaderSeesHalfACommit() throws Exception {
    int versions = 25;
    List<Callable<Integer>> writers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      History history = open();
      history.version("m");
      writers.add(
          () -> {
            history.addCursor("m", "shared", 0);
            int wins = 0;
            for (StoredState seen = history.state("m");
                seen.version() < versions;
                seen = history.state("m")) {
              long at = seen.version();
              assertThat(seen.documents())
                  .isEqualTo(at == 0 ? Map.of() : Map.of("a", "" + at, "b", "" + at));
              String next = "" + (at + 1);
              Commit.Builder commit = Commit.builder(at, at + 1).put("a", next).put("b", next);
              wins += history.commit("m", commit.append(entry(at + 1)).build()) ? 1 : 0;
            }
            return wins;
          });
    }
    assertThat(atOnce(writers).stream().mapToInt(wins -> wins).sum()).isEqualTo(versions);
    assertThat(open().count("m", ALL)).isEqualTo(Map.of(SCHEMA_ADDED, (long) versions));
  }

  @Test
  void aMonitorKeepsNamesAndCommentsOfAnyCharacterAndLength() throws Exception {
    String odd = "\0'\"\\;\n\u2028\ud800😀ß" + "x".repeat(70_000);
    Table before = Table.builder(TableName.of(odd, odd)).columns(List.of()).noComment().build();
    Column column = Column.builder(odd, DataType.parse("int")).comment(odd).build();
    Table after = before.toBuilder().column(column).comment(odd).build();

    assertThat(scan(Snapshot.builder().database(odd).table(before)).isBaseline()).isTrue();
    List<FeedEntry> recorded = scan(Snapshot.builder().database(odd).table(after)).entries();
    assertThat(recorded).hasSize(2);
    assertThat(scan(Snapshot.builder().database(odd).table(after)).entries()).isEmpty();
    try (Monitor reader = Monitor.builder("m", scope -> Snapshot.of()).history(open()).build()) {
      FeedEntry newest =
          reader.feed(FeedQuery.all().asset(recorded.get(0).qualifiedName())).entries().get(0);
      assertThat(newest).isEqualTo(recorded.get(1));
      assertThat(newest.tableBefore()).contains(before);
      assertThat(newest.tableAfter()).contains(after);
    }
  }

  private RefreshResult scan(Snapshot.Builder snapshot) throws SQLException {
    try (Monitor monitor =
        Monitor.builder("m", scope -> snapshot.build()).history(open()).build()) {
      return monitor.refresh();
    }
  }
}
