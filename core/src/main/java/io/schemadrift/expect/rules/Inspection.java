package io.schemadrift.expect.rules;

import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.stream.Stream;

/** Judges each thing in a table that a rule is about. */
@FunctionalInterface
public interface Inspection {
  Stream<Verdict> of(Table table, Snapshot snapshot);
}
