/** Reads and writes SQL text, for both libraries. Not API. */
@NullMarked
package io.schemadrift.model.sql;

import org.jspecify.annotations.NullMarked;
