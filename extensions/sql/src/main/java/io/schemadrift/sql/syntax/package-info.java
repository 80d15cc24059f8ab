/**
 * What is kept of a statement: its names, as keys of its dialect, and the scopes that they stand
 * in. Not API.
 */
@NullMarked
package io.schemadrift.sql.syntax;

import org.jspecify.annotations.NullMarked;
