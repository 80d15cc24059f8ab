package io.schemadrift.monitor.state;

import io.schemadrift.model.Warning;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** What one scan leads to: the next state, and the entries to append with their assets' tables. */
public record Outcome(
    State state,
    List<RecordedChange> entries,
    Map<UUID, Revision> revisions,
    List<Warning> warnings,
    boolean baseline) {
  /** The tables around an entry of this scan. A change of a schema has none. */
  public Revision revisionOf(RecordedChange entry) {
    UUID asset = entry.asset();
    return asset == null ? new Revision(null, null) : Objects.requireNonNull(revisions.get(asset));
  }
}
