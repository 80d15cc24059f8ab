/**
 * Carries what is known of tables from one snapshot to the next, for gates and monitors. Not API.
 */
@NullMarked
package io.schemadrift.diff.history;

import org.jspecify.annotations.NullMarked;
