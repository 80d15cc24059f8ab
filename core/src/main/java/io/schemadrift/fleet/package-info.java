/** Groups schemas, databases or files that should be alike, and names the odd ones. */
@NullMarked
package io.schemadrift.fleet;

import org.jspecify.annotations.NullMarked;
