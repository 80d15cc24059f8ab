/** Reads dbt's {@code manifest.json}. Not API. */
@NullMarked
package io.schemadrift.sql.dbt;

import org.jspecify.annotations.NullMarked;
