/** Keeps a script's statements inside the scratch database. */
@NullMarked
package io.schemadrift.sql.confine;

import org.jspecify.annotations.NullMarked;
