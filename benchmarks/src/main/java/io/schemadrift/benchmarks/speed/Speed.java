package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.consumers.Growth;
import io.schemadrift.benchmarks.consumers.Refusals;
import io.schemadrift.benchmarks.consumers.Resolving;
import io.schemadrift.benchmarks.measure.ChildJvm;
import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.speed.Options.Part;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Measures the library beside its peers and prints Markdown tables. See docs/performance.md. */
public final class Speed {
  private Speed() {}

  public static void main(String[] arguments) throws Exception {
    // Before Liquibase first loads, so that it calls no one.
    System.setProperty("liquibase.analytics.enabled", "false");
    System.setProperty("liquibase.checkForUpdates", "false");
    System.setProperty("org.jooq.no-logo", "true");
    System.setProperty("org.jooq.no-tips", "true");
    Logger.getLogger("").setLevel(Level.OFF);

    Options options = Options.parse(arguments);
    System.out.printf(
        "Java %s, %d cores, %d MB of heap at most%n",
        Runtime.version(),
        Runtime.getRuntime().availableProcessors(),
        Runtime.getRuntime().maxMemory() >> 20);
    Chart chart = new Chart();
    for (Engine engine : options.engines()) {
      if (options.runs(Part.SNAPSHOTS) || options.runs(Part.SCALING)) {
        new SnapshotBenchmark(engine, options, chart).run();
        printLoad();
      }
      if (options.runs(Part.OBJECTS) && engine.isMeasuredInFull()) {
        ObjectsBenchmark.run(engine, options);
      }
      if (options.runs(Part.FLEET) && engine.isMeasuredInFull()) {
        FleetBenchmark.run(engine);
      }
    }
    if (options.chart() != null) {
      Files.writeString(options.chart(), chart.svg());
    }
    if (options.runs(Part.DIFF)) {
      DiffBenchmark.run(options);
    }
    if (options.runs(Part.FILES)) {
      MillionColumns.run();
    }
    if (options.runs(Part.RENAMES)) {
      RenameBenchmark.run();
    }
    if (options.runs(Part.CONSUMERS)) {
      String models = Integer.toString(options.models());
      ChildJvm.run("-Xmx512m", Resolving.class, models);
      ChildJvm.run("-Xmx5g", Growth.class, models);
      ChildJvm.run("-Xmx512m", Refusals.class);
    }
    printLoad();
  }

  private static void printLoad() {
    double load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
    System.out.printf("%nLoad average: %s%n", Figures.number(load));
  }
}
