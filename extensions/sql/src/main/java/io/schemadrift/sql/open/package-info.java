/** Opens scripts by their location. */
@NullMarked
package io.schemadrift.sql.open;

import org.jspecify.annotations.NullMarked;
