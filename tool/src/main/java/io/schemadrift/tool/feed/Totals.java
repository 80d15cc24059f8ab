package io.schemadrift.tool.feed;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.Summary;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * The summaries of several monitors, added up.
 *
 * @param unavailable the monitors that are left out, as their history could not be read
 */
public record Totals(List<Summary> summaries, Set<String> unavailable) {
  /** The sum of one figure. */
  public long of(ToLongFunction<Summary> figure) {
    return summaries.stream().mapToLong(figure).sum();
  }

  /** The number of entries of each type that has any. */
  public Map<ChangeType, Long> byChangeType() {
    Map<ChangeType, Long> counts = new TreeMap<>();
    summaries.forEach(
        summary ->
            summary.byChangeType().forEach((type, count) -> counts.merge(type, count, Long::sum)));
    return counts;
  }
}
