/** The commands that hold a target to a source: fits and follow. */
@NullMarked
package io.schemadrift.tool.load;

import org.jspecify.annotations.NullMarked;
