package io.schemadrift.tool.feed;

import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Asks monitors side by side, so that a history that fails or hangs costs only its own answers. */
public final class SeparateAsking implements Answers.Asking, AutoCloseable {
  private static final Duration SLOW = Duration.ofSeconds(1);
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final ExecutorService threads = Executors.newCachedThreadPool(SeparateAsking::daemon);

  /** A monitor gets no new question while one is overdue, or threads would pile up behind it. */
  private final Map<Monitor, CompletableFuture<?>> overdue = new ConcurrentHashMap<>();

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "schemadrift-feed");
    thread.setDaemon(true);
    return thread;
  }

  /**
   * A slow answer is waited for, as a long feed takes time to read. It is given up only if another
   * monitor has answered, and its history does not answer the simplest question either.
   */
  @Override
  public <T> Answers<T> ask(List<Monitor> monitors, Function<Monitor, T> question) {
    Map<Monitor, CompletableFuture<T>> asked = start(monitors, question);
    for (List<Monitor> slow = pendingAfter(SLOW, asked);
        !slow.isEmpty();
        slow = pendingAfter(SLOW, asked)) {
      if (asked.values().stream()
          .anyMatch(one -> one.isDone() && !one.isCompletedExceptionally())) {
        Map<String, HistoryException> failures = unavailable(slow);
        asked.forEach(
            (monitor, answer) -> {
              if (failures.containsKey(monitor.name())) {
                answer.completeExceptionally(failures.get(monitor.name()));
              }
            });
      }
    }
    Answers<T> answers = collect(asked);
    if (answers.values().isEmpty()) {
      answers.requireAll();
    }
    return answers;
  }

  /** The failures of the monitors whose history cannot be read now, by name. It may be all. */
  public Map<String, HistoryException> unavailable(List<Monitor> monitors) {
    Map<Monitor, CompletableFuture<Long>> asked = start(monitors, Monitor::lastSequence);
    for (Monitor silent : pendingAfter(PATIENCE, asked)) {
      overdue.put(silent, asked.put(silent, CompletableFuture.failedFuture(late())));
    }
    return collect(asked).failures();
  }

  /** Has each monitor read its feed in the background, so that the first search need not. */
  public void prepare(List<Monitor> monitors) {
    start(monitors, monitor -> monitor.count(FeedQuery.all()));
  }

  private <T> Map<Monitor, CompletableFuture<T>> start(
      List<Monitor> monitors, Function<Monitor, T> question) {
    overdue.values().removeIf(CompletableFuture::isDone);
    Map<Monitor, CompletableFuture<T>> asked = new LinkedHashMap<>();
    for (Monitor monitor : monitors) {
      asked.put(
          monitor,
          overdue.containsKey(monitor)
              ? CompletableFuture.failedFuture(late())
              : CompletableFuture.supplyAsync(() -> question.apply(monitor), threads));
    }
    return asked;
  }

  /** Waits until all have ended, or this long. */
  private static <T> List<Monitor> pendingAfter(
      Duration time, Map<Monitor, CompletableFuture<T>> asked) {
    CompletableFuture.allOf(asked.values().toArray(CompletableFuture<?>[]::new))
        .exceptionally(failure -> null)
        .completeOnTimeout(null, time.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    return asked.entrySet().stream()
        .filter(one -> !one.getValue().isDone())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static <T> Answers<T> collect(Map<Monitor, CompletableFuture<T>> ended) {
    Answers<T> answers = new Answers<>(new LinkedHashMap<>(), new LinkedHashMap<>());
    ended.forEach(
        (monitor, answer) -> {
          try {
            answers.values().put(monitor, answer.join());
          } catch (CompletionException e) {
            if (!(e.getCause() instanceof HistoryException failure)) {
              throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
            answers.failures().put(monitor.name(), failure);
          }
        });
    return answers;
  }

  private static HistoryException late() {
    return new HistoryException("The history did not answer within " + PATIENCE.toSeconds() + " s");
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
