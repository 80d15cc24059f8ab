/** Finds consumers in SQL text, views and dbt manifests, and renames in migration scripts. */
@NullMarked
package io.schemadrift.sql;

import org.jspecify.annotations.NullMarked;
