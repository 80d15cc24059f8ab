package io.schemadrift.jdbc;

import io.schemadrift.jdbc.generic.MetaDataReader;
import io.schemadrift.model.Snapshot;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Optional;

/**
 * Reads the catalog of one database engine. Give your own to {@link JdbcSource.Builder#reader}, or
 * register it with {@link java.util.ServiceLoader}; either is asked before the library's readers.
 *
 * <p>One reader serves many threads at once, so it keeps no state between calls. Later releases add
 * only default methods.
 */
public interface CatalogReader {
  /** Whether this reader knows the engine and version behind a connection. */
  boolean accepts(DatabaseMetaData database) throws SQLException;

  /**
   * Reads at least what lies in the session's scope, as it was at one moment. The source drops what
   * lies outside. A reader only reads, and leaves the connection's settings and transaction as it
   * found them, also when it fails.
   *
   * @throws SQLTransientException to be called again, for as long as the timeout allows, because
   *     the schema changed during the read or is locked. The message says which.
   * @throws SQLException if the catalog cannot be read whole
   */
  Snapshot read(CatalogSession session) throws SQLException;

  /**
   * The source's {@link io.schemadrift.source.SnapshotSource#changeToken}: a cheap text that
   * changes whenever what {@link #read} gives may have. The same rules hold as for that method.
   *
   * @return empty if the engine has nothing of the kind, as by default
   */
  default Optional<String> changeToken(CatalogSession session) throws SQLException {
    return Optional.empty();
  }

  /** The reader of last resort, which asks {@link DatabaseMetaData} and accepts every engine. */
  static CatalogReader generic() {
    return new CatalogReader() {
      @Override
      public boolean accepts(DatabaseMetaData database) {
        return true;
      }

      @Override
      public Snapshot read(CatalogSession session) throws SQLException {
        return MetaDataReader.read(session);
      }
    };
  }
}
