/** Reads the source, and works out the next state and the entries that lead to it. */
@NullMarked
package io.schemadrift.monitor.scan;

import org.jspecify.annotations.NullMarked;
