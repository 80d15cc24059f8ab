package io.schemadrift.tool.metrics;

import io.schemadrift.monitor.Monitor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The one figure that needs the history. A scrape matters most when that fails or hangs. */
final class Backlogs {
  private static final long PATIENCE_SECONDS = 2;

  private final List<Monitor> monitors;
  private final Map<Monitor, CompletableFuture<Map<String, Long>>> reads = new HashMap<>();

  Backlogs(List<Monitor> monitors) {
    this.monitors = monitors;
  }

  /** Each monitor's backlog, which is empty if its history does not answer in time. */
  Map<Monitor, Map<String, Long>> read() {
    Map<Monitor, CompletableFuture<Map<String, Long>>> timed = new HashMap<>();
    for (Monitor monitor : monitors) {
      timed.put(
          monitor,
          begin(monitor)
              .exceptionally(failure -> Map.of())
              .completeOnTimeout(Map.of(), PATIENCE_SECONDS, TimeUnit.SECONDS));
    }
    Map<Monitor, Map<String, Long>> backlogs = new HashMap<>();
    timed.forEach((monitor, read) -> backlogs.put(monitor, read.join()));
    return backlogs;
  }

  /** A read that is still under way is joined, so a hung history holds one thread and no more. */
  private synchronized CompletableFuture<Map<String, Long>> begin(Monitor monitor) {
    CompletableFuture<Map<String, Long>> read = reads.get(monitor);
    if (read == null || read.isDone()) {
      read =
          CompletableFuture.supplyAsync(
              monitor::backlog, task -> new Thread(task, "schemadrift-backlog").start());
      reads.put(monitor, read);
    }
    return read;
  }
}
