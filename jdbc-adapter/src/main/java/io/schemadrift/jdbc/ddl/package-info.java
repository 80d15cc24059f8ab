/** What the engines' dialects share, and the run of a plan. Not API. */
@NullMarked
package io.schemadrift.jdbc.ddl;

import org.jspecify.annotations.NullMarked;
