package io.schemadrift.tool.connect;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotSource;
import java.util.Optional;
import java.util.function.Function;

/** A source made of two functions. A lambda alone would hide the token of the source it wraps. */
record ComposedSource(Function<Scope, Snapshot> snapshots, Function<Scope, Optional<String>> tokens)
    implements SnapshotSource {
  @Override
  public Snapshot snapshot(Scope scope) {
    return snapshots.apply(scope);
  }

  @Override
  public Optional<String> changeToken(Scope scope) {
    return tokens.apply(scope);
  }
}
