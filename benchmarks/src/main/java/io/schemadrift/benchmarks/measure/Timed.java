package io.schemadrift.benchmarks.measure;

import java.util.function.Supplier;

/** A value, and how long it took to make. */
public record Timed<T>(T value, long nanos) {
  public static <T> Timed<T> of(Supplier<T> work) {
    long start = System.nanoTime();
    T value = work.get();
    return new Timed<>(value, System.nanoTime() - start);
  }

  /** The fastest of several runs. */
  public static <T> Timed<T> best(int runs, Supplier<T> work) {
    Timed<T> best = of(work);
    for (int i = 1; i < runs; i++) {
      Timed<T> next = of(work);
      best = next.nanos < best.nanos ? next : best;
    }
    return best;
  }
}
