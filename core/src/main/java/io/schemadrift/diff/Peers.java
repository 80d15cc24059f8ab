package io.schemadrift.diff;

import io.schemadrift.diff.compare.SnapshotComparison;
import io.schemadrift.diff.match.Guesser;
import io.schemadrift.diff.options.DiffOptions;
import io.schemadrift.diff.options.IdentityTrust;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.names.Names;
import java.util.HashMap;
import java.util.Map;

/** Compares two things that should be alike, and were never one thing at two times. */
public final class Peers {
  private Peers() {}

  /**
   * How {@code peer} differs from {@code reference}, by the differ's options. Ids don't count and
   * no rename is guessed. A mapped schema counts in either direction, where the two sides differ in
   * its name.
   */
  public static Diff diff(Differ differ, Snapshot reference, Snapshot peer) {
    DiffOptions given = differ.options();
    Map<String, String> schemas = new HashMap<>();
    given
        .schemaNames()
        .forEach(
            (one, other) -> {
              if (onlyIn(reference, peer, one) && onlyIn(peer, reference, other)) {
                schemas.put(one, other);
              } else if (onlyIn(reference, peer, other) && onlyIn(peer, reference, one)) {
                schemas.put(other, one);
              }
            });
    DiffOptions options =
        new DiffOptions(
            schemas,
            given.ignoreCase(),
            given.compareNames(),
            given.ignoredTypes(),
            given.ignoredColumns(),
            IdentityTrust.NEVER,
            given.declarations());
    return new SnapshotComparison(options, Guesser.NONE).compare(reference, peer);
  }

  private static boolean onlyIn(Snapshot side, Snapshot other, String schema) {
    return Names.find(side.schemas(), name -> name, schema)
        .filter(name -> !other.schemas().contains(name))
        .isPresent();
  }
}
