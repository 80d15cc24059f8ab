/** Finds consumers in SQL text, views and dbt manifests, and schemas and renames in scripts. */
module io.schemadrift.sql {
  requires transitive io.schemadrift.core;
  requires transitive io.schemadrift.jdbc;
  requires com.fasterxml.jackson.databind;
  requires net.sf.jsqlparser;
  requires static org.jspecify;

  exports io.schemadrift.sql;

  provides io.schemadrift.source.SnapshotSourceProvider with
      io.schemadrift.sql.open.ScriptSourceProvider;
}
