package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One piece of work in a race, and its best time so far. */
final class Entrant {
  private static final int FEWEST_ROUNDS = 3;
  private static final int MOST_ROUNDS = 50;
  private static final Duration TIME_EACH = Duration.ofSeconds(4);
  private static final Duration TIME_TO_STOP = Duration.ofMinutes(5);

  final String name;
  private final Work work;
  private final AutoCloseable stop;
  private long best = Long.MAX_VALUE;
  private long spent;
  private int runs;
  private boolean capped;

  /** What is timed. It returns a check of its result, which is not. */
  interface Work extends Callable<Runnable> {}

  Entrant(String name, Work work) {
    this(name, work, () -> {});
  }

  /** At the cap, {@code stop} is closed and the thread is interrupted, to make the work fail. */
  Entrant(String name, Work work, AutoCloseable stop) {
    this.name = name;
    this.work = work;
    this.stop = stop;
  }

  /** The entrants take turns, so that a busy moment of the machine costs them all alike. */
  static void race(List<Entrant> entrants, Duration cap) throws Exception {
    System.gc();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      for (Entrant entrant : entrants) {
        if (entrant.wantsAnotherTurn()) {
          entrant.runOnce(cap);
        }
      }
    }
  }

  private boolean wantsAnotherTurn() {
    long allowed = TIME_EACH.toNanos();
    return !capped && (spent < allowed || (runs < FEWEST_ROUNDS && best < allowed));
  }

  private void runOnce(Duration cap) throws Exception {
    FutureTask<Lap> task =
        new FutureTask<>(
            () -> {
              long start = System.nanoTime();
              Runnable check = work.call();
              return new Lap(System.nanoTime() - start, check);
            });
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    thread.start();
    try {
      Lap lap = task.get(cap.toNanos(), TimeUnit.NANOSECONDS);
      lap.check().run();
      best = Math.min(best, lap.nanos());
      spent += lap.nanos();
      runs++;
    } catch (TimeoutException e) {
      capped = true;
      best = Math.min(best, cap.toNanos());
      stop.close();
      thread.interrupt();
      thread.join(TIME_TO_STOP.toMillis());
      if (thread.isAlive()) {
        throw new IllegalStateException(name + " does not stop, and would slow the others", e);
      }
    } catch (ExecutionException | IllegalStateException e) {
      throw new IllegalStateException(name + " failed", e);
    }
  }

  /** Whether it never finished, so that its time is only a lower bound. */
  boolean isUnfinished() {
    return runs == 0;
  }

  long nanos() {
    return best;
  }

  int runs() {
    return runs;
  }

  String time() {
    return bound() + Figures.millis(best);
  }

  String timesThatOf(Entrant base) {
    return base.isUnfinished() ? "unknown" : bound() + Figures.times(best, base.best);
  }

  private String bound() {
    return isUnfinished() ? "more than " : "";
  }

  private record Lap(long nanos, Runnable check) {}
}
