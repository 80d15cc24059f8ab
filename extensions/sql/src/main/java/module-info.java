/** Finds consumers in SQL text, views and dbt manifests, and renames in migration scripts. */
module io.schemadrift.sql {
  requires transitive io.schemadrift.core;
  requires com.fasterxml.jackson.databind;
  requires net.sf.jsqlparser;
  requires static org.jspecify;

  exports io.schemadrift.sql;
}
