package io.schemadrift.expect.gate;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.history.LastKnown;
import io.schemadrift.diff.history.LastKnownObjects;
import io.schemadrift.diff.history.Succession;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The snapshot that last passed a gate, to which the next one is held. */
public record BaselineFile(Path file) {
  /**
   * How a snapshot differs from the recorded one.
   *
   * @param heeded the diff without the warnings that should stop no gate
   */
  public record Drift(Snapshot baseline, Diff diff, Diff heeded) {
    /** The next baseline: the snapshot, with the last known value of what it could not read. */
    public Snapshot remembering(Snapshot current) {
      Succession<Table> succession =
          new Succession<>(
              baseline.tables(), table -> table, baseline.scope(), current, diff.changes());
      LastKnown lastKnown = new LastKnown(diff.changes());
      List<Table> tables = new ArrayList<>();
      for (Table table : current.tables()) {
        Table known = succession.earlierOf(table.name());
        tables.add(known == null ? table : lastKnown.fill(table, known));
      }
      return LastKnownObjects.fill(current, baseline, diff.changes()).toBuilder()
          .tables(tables)
          .build();
    }
  }

  /** Empty if nothing is recorded yet. */
  public Optional<Drift> compareWith(Snapshot current, Differ differ) {
    if (Files.notExists(file)) {
      return Optional.empty();
    }
    Snapshot recorded = SchemaJson.readSnapshot(file);
    Snapshot baseline = widened(recorded, current);
    Diff diff = differ.diffOverTime(baseline, current);
    // The patterns matched when the scope was first recorded, so one that misses now is no slip.
    Diff heeded = recorded.scope().equals(current.scope()) ? withoutUnmatchedPatterns(diff) : diff;
    return Optional.of(new Drift(baseline, diff, heeded));
  }

  /** The baseline with the tables that only the new scope covers, unless those are all it has. */
  private static Snapshot widened(Snapshot recorded, Snapshot current) {
    Scope was = recorded.scope();
    List<Table> entering =
        current.tables().stream().filter(table -> !was.contains(table.name())).toList();
    if (entering.isEmpty() || entering.size() == current.tables().size()) {
      return recorded;
    }
    Snapshot.Builder widened = recorded.toBuilder().scope(Scope.all());
    current.schemas().stream().filter(name -> !was.containsSchema(name)).forEach(widened::schema);
    entering.forEach(widened::table);
    return widened
        .objects(recorded.objectKinds(), LastKnownObjects.widened(recorded, was, current))
        .build();
  }

  private static Diff withoutUnmatchedPatterns(Diff diff) {
    return Diff.of(
        diff.changes(),
        diff.warnings().stream()
            .filter(warning -> !warning.code().equals(Warning.UNMATCHED_PATTERN))
            .toList());
  }
}
