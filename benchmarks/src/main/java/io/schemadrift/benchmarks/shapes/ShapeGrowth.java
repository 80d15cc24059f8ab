package io.schemadrift.benchmarks.shapes;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Timed;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Supplier;

/** Times each shape against a tenth of it. Arguments choose shapes by a part of their title. */
public final class ShapeGrowth {
  private static final int FEWEST_ROUNDS = 3;
  private static final Duration TIME_EACH = Duration.ofSeconds(3);

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** The thread's CPU time leaves out the collector, and whatever else the machine does. */
  private record Lap(long nanos, long cpu) {
    Lap orBetter(Lap other) {
      return new Lap(Math.min(nanos, other.nanos), Math.min(cpu, other.cpu));
    }
  }

  private ShapeGrowth() {}

  public static void main(String[] words) {
    Figures.heading("Growth of a diff", "Shape", "Size", "A tenth", "All", "Ratio", "In CPU time");
    for (Shape shape : Shapes.all()) {
      if (words.length == 0 || Arrays.stream(words).anyMatch(shape.title()::contains)) {
        measure(shape);
      }
    }
  }

  private static void measure(Shape shape) {
    Supplier<Lap> small = lap(shape, shape.size() / 10);
    Supplier<Lap> large = lap(shape, shape.size());
    Lap tenth = small.get();
    Lap all = large.get();
    long start = System.nanoTime();
    for (int i = 0; i < FEWEST_ROUNDS || System.nanoTime() - start < TIME_EACH.toNanos(); i++) {
      tenth = tenth.orBetter(small.get());
      all = all.orBetter(large.get());
    }
    Figures.row(
        shape.title(),
        Figures.count(shape.size()),
        Figures.millis(tenth.nanos()),
        Figures.millis(all.nanos()),
        Figures.times(all.nanos(), tenth.nanos()),
        Figures.times(all.cpu(), tenth.cpu()));
  }

  /** New snapshots for each run, so that nothing which they remember is free. */
  private static Supplier<Lap> lap(Shape shape, int size) {
    return () -> {
      Snapshot before = shape.sides().of(size, false);
      Snapshot after = shape.sides().of(size, true);
      long start = THREADS.getCurrentThreadCpuTime();
      Timed<Diff> diff = Timed.of(() -> Differ.standard().diff(before, after));
      long cpu = THREADS.getCurrentThreadCpuTime() - start;
      int found = diff.value().changes().size();
      if (found != shape.changes().applyAsInt(size)) {
        throw new IllegalStateException(shape.title() + ": " + found + " changes in " + size);
      }
      return new Lap(diff.nanos(), cpu);
    };
  }
}
