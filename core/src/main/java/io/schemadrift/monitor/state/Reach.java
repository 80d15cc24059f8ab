package io.schemadrift.monitor.state;

import io.schemadrift.report.AffectedConsumer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the consumers that a recorded change affects.
 *
 * @param known whether the consumers were judged, so that an empty list means none
 * @param error why they could not be resolved, if the monitor had any
 */
public record Reach(boolean known, List<AffectedConsumer> consumers, @Nullable String error) {
  /** For a monitor without consumers. */
  public static final Reach UNASKED = new Reach(false, List.of(), null);

  public static Reach of(List<AffectedConsumer> consumers) {
    return new Reach(true, List.copyOf(consumers), null);
  }

  public static Reach failed(String error) {
    return new Reach(false, List.of(), error);
  }
}
