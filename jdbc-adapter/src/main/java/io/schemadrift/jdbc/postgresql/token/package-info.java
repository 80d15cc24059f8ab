/** Tells cheaply whether the catalog of PostgreSQL may have changed. Not API. */
@NullMarked
package io.schemadrift.jdbc.postgresql.token;

import org.jspecify.annotations.NullMarked;
