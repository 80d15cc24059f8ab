/** Snapshots of a live database, through any JDBC driver. */
@SuppressWarnings("module") // the SQL module is built later
module io.schemadrift.jdbc {
  requires transitive io.schemadrift.core;
  requires transitive java.sql;
  requires static org.jspecify;

  exports io.schemadrift.jdbc;
  exports io.schemadrift.jdbc.connect to
      io.schemadrift.sql;

  uses io.schemadrift.jdbc.CatalogReader;

  provides io.schemadrift.follow.spi.TargetDialect with
      io.schemadrift.jdbc.duckdb.DuckDbDialect,
      io.schemadrift.jdbc.h2.H2Dialect,
      io.schemadrift.jdbc.mysql.dialect.MariaDbDialect,
      io.schemadrift.jdbc.mysql.dialect.MySqlDialect,
      io.schemadrift.jdbc.postgresql.dialect.PostgresDialect,
      io.schemadrift.jdbc.sqlite.SqliteDialect,
      io.schemadrift.jdbc.trino.dialect.TrinoDialect;
  provides io.schemadrift.source.SnapshotSourceProvider with
      io.schemadrift.jdbc.connect.JdbcUrlProvider;
}
