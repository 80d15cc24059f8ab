/** Writes the DDL of a plan for PostgreSQL. Not API. */
@NullMarked
package io.schemadrift.jdbc.postgresql.dialect;

import org.jspecify.annotations.NullMarked;
