package io.schemadrift.tool.feed;

import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What monitors answered to one question, in their order.
 *
 * @param failures of those whose history could not be read, by name
 */
public record Answers<T>(Map<Monitor, T> values, Map<String, HistoryException> failures) {
  /** A way to put a question to several monitors. */
  public interface Asking {
    /** Their answers. At least one monitor has given one, or this throws. */
    <T> Answers<T> ask(List<Monitor> monitors, Function<Monitor, T> question);
  }

  /** Asks one after the other, and fails if any does. */
  static <T> Answers<T> ofAll(List<Monitor> monitors, Function<Monitor, T> question) {
    Map<Monitor, T> values = new LinkedHashMap<>();
    monitors.forEach(monitor -> values.put(monitor, question.apply(monitor)));
    return new Answers<>(values, Map.of());
  }

  /** Throws the first failure, if there is one. */
  void requireAll() {
    if (!failures.isEmpty()) {
      throw failures.values().iterator().next();
    }
  }
}
