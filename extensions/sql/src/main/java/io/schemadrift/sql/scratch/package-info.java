/** Creates a scratch database, and drops it. */
@NullMarked
package io.schemadrift.sql.scratch;

import org.jspecify.annotations.NullMarked;
