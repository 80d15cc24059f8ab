package io.schemadrift.monitor.scan;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Glob;
import io.schemadrift.model.names.Names;
import io.schemadrift.monitor.state.Reach;
import io.schemadrift.monitor.state.Tries;
import io.schemadrift.report.AffectedConsumer;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the consumers that one scan's changes affect.
 *
 * @param resolver null for a monitor without consumers
 * @param awaited the patterns over consumers' names that each listener asks for
 */
public record ConsumerJudge(
    @Nullable Function<Snapshot, Consumers> resolver, Map<String, List<String>> awaited) {

  /** What each change reaches, and what the scan should warn of. */
  record Verdicts(Function<Change, Reach> reach, List<Warning> warnings) {}

  Verdicts judge(Supplier<Snapshot> baseline, List<Change> changes) {
    if (resolver == null || changes.isEmpty()) {
      return new Verdicts(change -> Reach.UNASKED, List.of());
    }
    Snapshot before = baseline.get();
    try {
      Consumers consumers =
          Objects.requireNonNull(resolver.apply(before), "the consumers are null");
      Map<Change, List<AffectedConsumer>> byChange =
          AffectedConsumer.byChange(consumers.affectedBy(Diff.of(changes, List.of())));
      List<Warning> warnings = unmatched(consumers.names());
      for (Unresolved consumer : consumers.unresolved()) {
        warnings.add(
            Warning.of(Warning.CONSUMER_UNRESOLVED, "A consumer is not understood: " + consumer));
      }
      return new Verdicts(change -> Reach.of(byChange.getOrDefault(change, List.of())), warnings);
    } catch (RuntimeException e) {
      // Failing the scan would hold every alert back for as long as one file is broken.
      boolean worded = e instanceof IllegalArgumentException || e instanceof UncheckedIOException;
      String error = worded && e.getMessage() != null ? e.getMessage() : Tries.describe(e);
      String message = "The consumers could not be resolved, so any may be affected: " + error;
      return new Verdicts(
          change -> Reach.failed(error), List.of(Warning.of(Warning.CONSUMERS_UNKNOWN, message)));
    }
  }

  /** A mistyped name would keep its listener quiet for ever. */
  private List<Warning> unmatched(List<String> names) {
    List<Warning> warnings = new ArrayList<>();
    awaited.forEach(
        (listener, patterns) -> {
          for (String pattern : patterns) {
            if (names.stream().noneMatch(Glob.of(pattern)::matches)) {
              List<String> nearest = Names.nearest(pattern, names);
              warnings.add(
                  Warning.of(
                      Warning.UNMATCHED_PATTERN,
                      "%s waits for changes that affect %s, but no consumer has that name%s"
                          .formatted(
                              listener,
                              pattern,
                              nearest.isEmpty()
                                  ? ""
                                  : ". Nearest: " + String.join(", ", nearest))));
            }
          }
        });
    return warnings;
  }
}
