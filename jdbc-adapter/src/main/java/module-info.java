/** Snapshots of a live database, through any JDBC driver. */
module io.schemadrift.jdbc {
  requires transitive io.schemadrift.core;
  requires transitive java.sql;
  requires static org.jspecify;

  exports io.schemadrift.jdbc;

  uses io.schemadrift.jdbc.CatalogReader;

  provides io.schemadrift.source.SnapshotSourceProvider with
      io.schemadrift.jdbc.connect.JdbcUrlProvider;
}
