package io.schemadrift.benchmarks.consumers;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Timed;
import java.io.IOException;

/** Times resolving a project, and one of ten times the models. */
public final class Growth {
  private Growth() {}

  public static void main(String[] arguments) throws IOException {
    int models = Integer.parseInt(arguments[0]);
    long small = resolve(models, 3);
    long large = resolve(10 * models, 2);
    Figures.heading("Ten times the models", "Models", "Best time", "To the smaller");
    Figures.row(Figures.count(models), Figures.millis(small), "");
    Figures.row(Figures.count(10L * models), Figures.millis(large), Figures.times(large, small));
  }

  private static long resolve(int models, int runs) throws IOException {
    try (Project project = Project.of(models)) {
      return Timed.best(runs, () -> project.resolve().names().size()).nanos();
    }
  }
}
