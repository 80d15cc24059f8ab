package io.schemadrift.source;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.util.Map;
import java.util.Optional;

/**
 * Anything that can describe a schema: a database, a file, a registry. A lambda is a source:
 *
 * <pre>{@code
 * SnapshotSource source = scope -> Snapshot.of(orders, customers).restrict(scope);
 * }</pre>
 *
 * <p>A source returns a whole, consistent snapshot or throws. It never returns part of a catalog,
 * since that would read as dropped tables. It is never closed, so it holds nothing open between
 * snapshots. A monitor calls it from threads of its own. Later releases add only default methods.
 */
@FunctionalInterface
public interface SnapshotSource {
  /**
   * Reads what lies in {@code scope}, as it is now.
   *
   * @throws SnapshotException if it cannot be read whole
   */
  Snapshot snapshot(Scope scope);

  /**
   * Reads every user schema.
   *
   * @throws SnapshotException if they cannot be read whole
   */
  default Snapshot snapshot() {
    return snapshot(Scope.all());
  }

  /**
   * A text that is much cheaper to get than a snapshot, and differs from an earlier one whenever
   * the snapshot of this scope may. It may also differ for no reason. While it stays the same, a
   * monitor skips the read. It means nothing outside this source object, so do not store it.
   *
   * @return empty if there is no such text, as by default. A source that wraps another should pass
   *     the call on, unless it adds something that the other's token cannot see.
   * @throws SnapshotException if the source cannot be reached
   */
  default Optional<String> changeToken(Scope scope) {
    return Optional.empty();
  }

  /** Opens a location with no options. See {@link #open(String, Map)}. */
  static SnapshotSource open(String location) {
    return open(location, Map.of());
  }

  /**
   * Opens a location, such as a JDBC URL or a snapshot file's path, through the first {@link
   * SnapshotSourceProvider} that accepts it.
   *
   * @throws SnapshotException if none does
   */
  static SnapshotSource open(String location, Map<String, String> options) {
    return ProviderSearch.open(location, options);
  }
}
