package io.schemadrift.monitor.scan;

import io.schemadrift.diff.Change;
import io.schemadrift.monitor.state.Pin;
import io.schemadrift.monitor.state.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a state differs from its pinned baseline, worked out once for the quiet scans that share it.
 */
public final class PinnedDrift {
  private record Known(State state, List<Change> changes) {}

  private final ScanSettings settings;
  private volatile @Nullable Known last;

  public PinnedDrift(ScanSettings settings) {
    this.settings = settings;
  }

  // A state that is yet to be committed has the version of the one before, and equals is slow.
  @SuppressWarnings("ReferenceEquality")
  public List<Change> of(State state) {
    Pin pin = state.pin();
    if (pin == null || !settings.pinned()) {
      return List.of();
    }
    Known known = last;
    if (known == null || known.state() != state) {
      known = new Known(state, List.copyOf(pin.outstanding(state, settings.differ())));
      last = known;
    }
    return known.changes();
  }
}
