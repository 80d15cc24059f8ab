package io.schemadrift.expect;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The snapshot that last passed a gate, to which the next one is held. */
record BaselineFile(Path file, DriftGate gate, Differ differ) {

  Optional<Diff> enforceAndRecord(Snapshot current) {
    Optional<Diff> diff = Optional.empty();
    if (Files.notExists(file)) {
      gate.evaluate(differ.diffOverTime(current, current), current, current).enforce();
    } else {
      diff = Optional.of(enforce(SchemaJson.readSnapshot(file), current));
    }
    KeptSnapshot.write(current, file);
    return diff;
  }

  private Diff enforce(Snapshot recorded, Snapshot current) {
    Snapshot baseline = widened(recorded, current);
    Diff diff = differ.diffOverTime(baseline, current);
    // The patterns matched when the scope was first recorded, so one that misses now is no slip.
    Diff heeded = recorded.scope().equals(current.scope()) ? withoutUnmatchedPatterns(diff) : diff;
    GateResult result = gate.evaluate(heeded, baseline, current);
    if (!result.passed()) {
      throw new SchemaBreachException(
          result.message()
              + "\n"
              + Printable.line("To accept the schema as it is now, delete " + file),
          List.of(),
          result.changes());
    }
    return diff;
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
    return widened.build();
  }

  private static Diff withoutUnmatchedPatterns(Diff diff) {
    return Diff.of(
        diff.changes(),
        diff.warnings().stream()
            .filter(warning -> !warning.code().equals(Warning.UNMATCHED_PATTERN))
            .toList());
  }
}
