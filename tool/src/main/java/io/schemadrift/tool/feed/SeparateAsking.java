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
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final ExecutorService threads = Executors.newCachedThreadPool(SeparateAsking::daemon);

  /** A monitor gets no new question while one is overdue, or threads would pile up behind it. */
  private final Map<Monitor, CompletableFuture<?>> overdue = new ConcurrentHashMap<>();

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "schemadrift-feed");
    thread.setDaemon(true);
    return thread;
  }

  /** Patience counts from the first answer, so a busy machine makes no monitor look broken. */
  @Override
  public <T> Answers<T> ask(List<Monitor> monitors, Function<Monitor, T> question) {
    Map<Monitor, CompletableFuture<T>> asked = start(monitors, question);
    CompletableFuture<Void> end = endOf(asked);
    CompletableFuture.anyOf(
            asked.values().stream()
                .map(answer -> answer.thenAccept(value -> {}).exceptionallyCompose(failure -> end))
                .toArray(CompletableFuture<?>[]::new))
        .join();
    Answers<T> answers = collect(asked);
    if (answers.values().isEmpty()) {
      answers.requireAll();
    }
    return answers;
  }

  /** The failures of the monitors whose history cannot be read now, by name. It may be all. */
  public Map<String, HistoryException> unavailable(List<Monitor> monitors) {
    return collect(start(monitors, Monitor::lastSequence)).failures();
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

  private <T> Answers<T> collect(Map<Monitor, CompletableFuture<T>> asked) {
    endOf(asked).completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
    Answers<T> answers = new Answers<>(new LinkedHashMap<>(), new LinkedHashMap<>());
    asked.forEach(
        (monitor, answer) -> {
          try {
            answers.values().put(monitor, valueOf(monitor, answer));
          } catch (HistoryException e) {
            answers.failures().put(monitor.name(), e);
          }
        });
    return answers;
  }

  private <T> T valueOf(Monitor monitor, CompletableFuture<T> answer) {
    if (!answer.isDone()) {
      overdue.put(monitor, answer);
      throw late();
    }
    try {
      return answer.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Completes normally once all have ended, however they did. */
  private static <T> CompletableFuture<Void> endOf(Map<Monitor, CompletableFuture<T>> asked) {
    return CompletableFuture.allOf(asked.values().toArray(CompletableFuture<?>[]::new))
        .exceptionally(failure -> null);
  }

  private static HistoryException late() {
    return new HistoryException("The history did not answer within " + PATIENCE.toSeconds() + " s");
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
