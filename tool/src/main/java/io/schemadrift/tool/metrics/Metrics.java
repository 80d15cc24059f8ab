package io.schemadrift.tool.metrics;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.SummarySnapshot;
import io.prometheus.metrics.model.snapshots.SummarySnapshot.SummaryDataPointSnapshot;
import io.schemadrift.diff.Impact;
import io.schemadrift.monitor.Health;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.tool.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** What Prometheus scrapes. Counters start at 0 with the process. */
public final class Metrics {
  /** The media type of a {@link #scrape}. */
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private static final String PREFIX = "schemadrift_";

  private final List<Monitor> monitors;
  private final Backlogs backlogs;

  /** The figures of these monitors. */
  public Metrics(List<Monitor> monitors) {
    this.monitors = monitors;
    backlogs = new Backlogs(monitors);
  }

  /** The figures as they are now. */
  public byte[] scrape() throws IOException {
    Map<Labels, Health> scans = new HashMap<>();
    Map<Labels, Health> notifications = new HashMap<>();
    Map<Labels, Long> changes = new HashMap<>();
    Map<Labels, Long> backlog = new HashMap<>();
    Map<Monitor, Map<String, Long>> waiting = backlogs.read();
    for (Monitor monitor : monitors) {
      Labels own = Labels.of("monitor", monitor.name());
      scans.put(own, monitor.health());
      for (Impact impact : Impact.values()) {
        changes.put(own.add("impact", Words.of(impact)), monitor.changesRecorded(impact));
      }
      monitor
          .listenerHealth()
          .forEach((name, health) -> notifications.put(own.add("notification", name), health));
      waiting
          .getOrDefault(monitor, Map.of())
          .forEach((name, entries) -> backlog.put(own.add("notification", name), entries));
    }
    MetricSnapshots all =
        MetricSnapshots.of(
            gauge(
                "healthy",
                "1 unless the last scan failed or one is overdue.",
                scans,
                h -> h.isHealthy() ? 1 : 0),
            counter("scans", "Scans, failed ones included.", scans, Metrics::tries),
            counter("scan_failures", "Scans that failed or were overdue.", scans, Health::failures),
            duration(scans),
            gauge(
                "last_success_timestamp_seconds",
                "When a scan last succeeded, or 0.",
                scans,
                Metrics::lastSuccess),
            counter("changes", "Changes that were recorded.", changes, Long::doubleValue),
            counter(
                "notification_failures",
                "Deliveries that failed or were refused.",
                notifications,
                Health::failures),
            gauge(
                "notification_backlog",
                "Changes that have yet to be delivered.",
                backlog,
                Long::doubleValue),
            gauge(
                "notification_batches_set_aside",
                "Batches that the receiver refused.",
                notifications,
                Health::setAside));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, all);
    return text.toByteArray();
  }

  private static long tries(Health health) {
    return health.successes() + health.failures();
  }

  private static double lastSuccess(Health health) {
    return health.lastSuccess().map(time -> time.toEpochMilli() / 1e3).orElse(0.0);
  }

  private static <T> MetricSnapshot gauge(
      String name, String help, Map<Labels, T> series, ToDoubleFunction<T> value) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(PREFIX + name).help(help);
    series.forEach(
        (labels, of) ->
            gauge.dataPoint(
                GaugeDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.applyAsDouble(of))
                    .build()));
    return gauge.build();
  }

  private static <T> MetricSnapshot counter(
      String name, String help, Map<Labels, T> series, ToDoubleFunction<T> value) {
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(PREFIX + name).help(help);
    series.forEach(
        (labels, of) ->
            counter.dataPoint(
                CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.applyAsDouble(of))
                    .build()));
    return counter.build();
  }

  private static MetricSnapshot duration(Map<Labels, Health> scans) {
    SummarySnapshot.Builder summary =
        SummarySnapshot.builder()
            .name(PREFIX + "scan_duration_seconds")
            .help("How long scans took.");
    scans.forEach(
        (labels, health) ->
            summary.dataPoint(
                SummaryDataPointSnapshot.builder()
                    .labels(labels)
                    .count(tries(health))
                    .sum(health.scanTime().toNanos() / 1e9)
                    .build()));
    return summary.build();
  }
}
