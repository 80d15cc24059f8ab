/** Runs scripts in a scratch database, and gives its snapshot a form that is the same each time. */
@NullMarked
package io.schemadrift.sql.run;

import org.jspecify.annotations.NullMarked;
