/**
 * Gets a connection, keeps a read within its deadline, and words what went wrong. Not part of the
 * API.
 */
@NullMarked
package io.schemadrift.jdbc.connect;

import org.jspecify.annotations.NullMarked;
